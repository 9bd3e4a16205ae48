//! The TypeScript of a class.

use std::fmt::Write;

use super::text::{camel, comment};
use super::{Member, Module, rustdoc};

/// The class that has a command as a method, by the command's first operand. Any other belongs to the world.
const RECEIVERS: [(&str, &str, &str); 3] =
    [("Body", "body", "BodyId"), ("Collider", "collider", "ColliderId"), ("Joint", "joint", "JointId")];

pub struct Class {
    exports: &'static str,
    header: &'static str,
    like: &'static str,
    doc: String,
    members: Vec<(&'static str, Member, Vec<Member>)>,
}

impl Class {
    pub fn new(exports: &'static str, header: &'static str, like: &'static str, doc: &[&str]) -> Self {
        Self { exports, header, like, doc: rustdoc::summary(doc.iter().copied()), members: Vec::new() }
    }

    pub fn add(&mut self, kind: &'static str, member: Member, parameters: Vec<Member>) {
        self.members.push((kind, member, parameters));
    }

    pub(super) fn concrete_name(&self) -> Option<&'static str> {
        self.header.strip_prefix("class ")?.split([' ', '<']).next()
    }

    fn has(&self, name: &str) -> bool {
        self.members.iter().any(|(_, member, _)| camel(member.name) == camel(name))
    }

    pub(super) fn write(&self, module: &Module) -> String {
        let is_object = self.header.starts_with("const");
        let own = self.members.iter().map(|(kind, member, parameters)| {
            let doc = module.rustdoc.of_member(self.like, member);
            assert!(!doc.is_empty(), "{}::{} has no documentation", self.exports, member.name);
            let arguments = String::from_iter(parameters.iter().map(|it| format!(", {}", camel(it.name))));
            let this = if matches!(*kind, "new" | "static") { "null" } else { "this" };
            let call = format!("engine().{}.{}({this}{arguments})", self.exports, member.name);
            let prefix = match *kind {
                "get" => "get ",
                "static" if !is_object => "static ",
                _ => "",
            };
            let (name, signature, returned) = (camel(member.name), signature(parameters), &member.kind);
            let (head, body) = match (*kind, returned.as_str()) {
                ("new", _) => (format!("constructor({signature})"), format!("super({call} as number)")),
                (_, "void") => (format!("{prefix}{name}({signature}): void"), call),
                _ => (format!("{prefix}{name}({signature}): {returned}"), format!("return {call} as {returned}")),
            };
            format!("{}  {head} {{\n    {body};\n  }}{}\n", comment("  ", &doc), if is_object { "," } else { "" })
        });
        let mut members = Vec::from_iter(own.chain(module.commands.iter().filter_map(|it| self.command(it))));
        if self.concrete_name().is_some() && !self.has("create") && !self.header.contains("View<") {
            members.insert(0, "  private constructor(handle: number) {\n    super(handle);\n  }\n".to_owned());
        }
        let [open, close] = if is_object { [" =", ";"] } else { ["", ""] };
        format!("{}export {}{open} {{\n{}}}{close}\n", comment("", &self.doc), self.header, members.join("\n"))
    }

    /// The method for a command, if it belongs here and has none that is described.
    fn command(&self, (command, operands): &(Member, Vec<Member>)) -> Option<String> {
        let first = &operands[0];
        let receiver = RECEIVERS.iter().find(|(_, name, id)| first.name == *name && first.kind.starts_with(id));
        if self.concrete_name()? != receiver.map_or("World", |it| it.0) || self.has(command.name) {
            return None;
        }
        let parameters = &operands[usize::from(receiver.is_some())..];
        let (mut doc, mut fields) = (command.doc.clone(), format!("type: \"{}\"", camel(command.name)));
        if receiver.is_some() {
            write!(fields, ", {}: this.id", first.name).unwrap();
        }
        for parameter in parameters {
            write!(doc, "\n@param {} {}", camel(parameter.name), parameter.doc).unwrap();
            write!(fields, ", {}", camel(parameter.name)).unwrap();
        }
        let (name, world) = (camel(command.name), if receiver.is_some() { "this.world" } else { "this" });
        let signature = signature(parameters);
        Some(format!(
            "{}  {name}({signature}): void {{\n    {world}.apply({{ {fields} }});\n  }}\n",
            comment("  ", &doc)
        ))
    }
}

/// Only those at the end can be left out.
fn signature(parameters: &[Member]) -> String {
    let needed = parameters.iter().rposition(|it| !it.is_optional).map_or(0, |last| last + 1);
    let parameters = parameters.iter().enumerate().map(|(index, it)| match index < needed {
        true => format!("{}: {}", camel(it.name), it.kind),
        false => format!("{}?: {}", camel(it.name), it.kind.trim_end_matches(" | undefined")),
    });
    Vec::from_iter(parameters).join(", ")
}
