//! Names and comments in JavaScript's style.

const WIDTH: usize = 120;

/// As `camel` in `src/host.ts` does.
pub fn camel(name: &str) -> String {
    let words = name.split('_').filter(|word| !word.is_empty()).enumerate().map(|(index, word)| {
        let (first, rest) = word.split_at(1);
        (if index == 0 { first.to_lowercase() } else { first.to_uppercase() }) + rest
    });
    words.collect()
}

pub fn comment(indent: &str, text: &str) -> String {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        lines.push(String::new());
        for word in paragraph.split(' ') {
            match lines.last_mut() {
                Some(line) if indent.len() + line.len() + word.len() + 7 <= WIDTH => *line += &format!(" {word}"),
                _ => lines.push(format!(" {word}")),
            }
        }
    }
    match &lines[..] {
        [] => String::new(),
        [line] => format!("{indent}/**{line} */\n"),
        _ => format!(
            "{indent}/**\n{}{indent} */\n",
            String::from_iter(lines.iter().map(|it| format!("{indent} *{it}\n")))
        ),
    }
}
