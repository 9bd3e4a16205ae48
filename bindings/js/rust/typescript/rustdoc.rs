//! What the engine's source says of its public types.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use syn::{Attribute, Expr, ImplItem, Item, Lit, Meta, Type, Visibility};

use super::Member;
use super::text::camel;

/// A type's declaration, one of its `impl` blocks, or a free function as a member of `fn`.
#[derive(Default)]
struct Entry {
    file: String,
    name: String,
    doc: String,
    /// Public fields, or variants.
    parts: Vec<String>,
    members: BTreeMap<String, String>,
    is_struct: bool,
}

pub struct Rustdoc(Vec<Entry>);

impl Rustdoc {
    pub fn read(root: &Path) -> Self {
        let (mut paths, mut entries) = (vec![root.join("src"), root.join("replay/src")], Vec::new());
        while let Some(path) = paths.pop() {
            if path.is_dir() {
                paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let file = format!("/{}", path.strip_prefix(root).unwrap().display()).replace('\\', "/");
                let items = syn::parse_file(&fs::read_to_string(&path).unwrap()).unwrap().items;
                entries.extend(items.iter().filter_map(entry).map(|entry| Entry { file: file.clone(), ..entry }));
            }
        }
        // Fields come before methods of the same name, and the engine before the other library.
        entries.sort_by_key(|entry| (entry.doc.is_empty(), !entry.file.starts_with("/src"), entry.file.clone()));
        Self(entries)
    }

    /// `like` is one type or more. The module before a type's name must be part of its file's path.
    fn find<'a>(&'a self, like: &str) -> impl Iterator<Item = &'a Entry> + use<'a> {
        let like = like.replace(" ::", "::").replace(":: ", "::");
        let found = like.split('<').next().unwrap_or_default().split(' ').flat_map(|path| {
            let mut segments = path.rsplit("::");
            let (name, module) = (segments.next(), format!("/{}", segments.next().unwrap_or_default()));
            self.0.iter().filter(move |entry| Some(entry.name.as_str()) == name && entry.file.contains(&module))
        });
        // A name with a lifetime is a view of the state, though a joint may have the same.
        let mut found = Vec::from_iter(found);
        found.sort_by_key(|entry| like.contains('\'') && !entry.file.contains("/state/"));
        found.into_iter()
    }

    pub fn of_type(&self, like: &str) -> String {
        self.find(like).next().map(|entry| entry.doc.clone()).unwrap_or_default()
    }

    /// The member's own documentation, or else the engine's.
    pub fn of_member(&self, like: &str, member: &Member) -> String {
        let mut found = self.find(like).filter_map(|entry| entry.members.get(member.name));
        Some(&member.doc).filter(|own| !own.is_empty()).or_else(|| found.next()).cloned().unwrap_or_default()
    }

    pub fn parts<'a>(&'a self, like: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.find(like).take(1).flat_map(|entry| &entry.parts).map(String::as_str)
    }

    pub fn is_struct(&self, like: &str) -> bool {
        self.find(like).next().is_some_and(|entry| entry.is_struct)
    }

    pub fn structs_in(&self, folder: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |entry| entry.is_struct && entry.file.contains(folder)).map(|it| it.name.as_str())
    }
}

fn entry(item: &Item) -> Option<Entry> {
    let is_public = |visibility: &Visibility| matches!(visibility, Visibility::Public(_));
    let (name, attributes, members): (_, &[_], Vec<_>) = match item {
        Item::Struct(it) if is_public(&it.vis) => {
            let fields = it.fields.iter().filter(|field| is_public(&field.vis) && !field.attrs.iter().any(is_hidden));
            (it.ident.to_string(), &it.attrs, fields.filter_map(|it| Some((it.ident.as_ref()?, &it.attrs))).collect())
        }
        Item::Enum(it) if is_public(&it.vis) => {
            let always = it.variants.iter().filter(|it| !it.attrs.iter().any(|it| it.path().is_ident("cfg")));
            (it.ident.to_string(), &it.attrs, always.map(|it| (&it.ident, &it.attrs)).collect())
        }
        Item::Impl(it) if it.trait_.is_none() => {
            let Type::Path(owner) = &*it.self_ty else { return None };
            let methods = it.items.iter().filter_map(|item| match item {
                ImplItem::Fn(it) if is_public(&it.vis) => Some((&it.sig.ident, &it.attrs)),
                _ => None,
            });
            (owner.path.segments.last()?.ident.to_string(), &[], methods.collect())
        }
        Item::Fn(it) if is_public(&it.vis) => ("fn".to_owned(), &[], vec![(&it.sig.ident, &it.attrs)]),
        _ => return None,
    };
    let is_type = matches!(item, Item::Struct(_) | Item::Enum(_));
    Some(Entry {
        name,
        doc: doc(attributes),
        parts: members.iter().filter(|_| is_type).map(|(name, _)| name.to_string()).collect(),
        members: members.iter().map(|(name, it)| (name.to_string(), doc(it))).filter(|it| !it.1.is_empty()).collect(),
        is_struct: matches!(item, Item::Struct(_)),
        ..Entry::default()
    })
}

fn is_hidden(attribute: &Attribute) -> bool {
    matches!(&attribute.meta, Meta::List(list) if list.path.is_ident("doc") && list.tokens.to_string() == "hidden")
}

fn doc(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
            Expr::Lit(syn::ExprLit { lit: Lit::Str(line), .. }) => Some(line.value()),
            _ => None,
        },
        _ => None,
    });
    summary(Vec::from_iter(lines).iter().map(String::as_str))
}

/// The text before any example or section, without links, and with the names that JavaScript has.
pub fn summary<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let prose = lines.map(str::trim).take_while(|line| !line.starts_with("```") && !line.starts_with('#'));
    let mut text = Vec::from_iter(prose.filter(|line| !line.is_empty())).join(" ");
    while let Some(start) = text.find("](") {
        let end = start + text[start..].find(')').unwrap();
        text.replace_range(start + 1..=end, "");
    }
    let pieces = text.split('`').enumerate().map(|(index, piece)| match piece.rsplit("::").next() {
        _ if index % 2 == 0 => piece.replace(['[', ']'], ""),
        Some("None") => "null".to_owned(),
        Some("MAX") => "Infinity".to_owned(),
        Some(name) if name.contains('_') && !name.contains(char::is_uppercase) => camel(name),
        name => name.unwrap_or_default().to_owned(),
    });
    Vec::from_iter(pieces).join("`")
}
