//! The user's mangled names, in the pieces that the mangler made them of.

use glassc_frontend::program::Program;
use glassc_lowering::ir::{self, Module};
use glassc_lowering::mangle::{self, PieceKind, Role};
use serde::Serialize;

#[derive(Serialize)]
pub struct Symbol<'a> {
    title: &'a str,
    mangled: &'a str,
    groups: Vec<Group>,
}

/// The pieces that spell one thing, such as a parameter.
#[derive(Serialize)]
struct Group {
    role: String,
    pieces: Vec<Piece>,
}

#[derive(Serialize)]
struct Piece {
    text: String,
    meaning: String,
    /// For its colour.
    kind: &'static str,
}

pub fn of<'a>(programs: &[&Program], module: &'a Module) -> Vec<Symbol<'a>> {
    let mut symbols: Vec<_> = module.items().map(|item| (module.source_of(item), module.symbol(item))).collect();
    symbols.sort_by_key(|&(source, symbol)| (symbol.mangled.starts_with("_ZT"), source, symbol.span.start));
    symbols.into_iter().filter_map(|(source, symbol)| taken_apart(programs[source], symbol)).collect()
}

/// None for a symbol that is not mangled, or that a pragma or an attribute has renamed.
fn taken_apart<'a>(program: &Program, symbol: &'a ir::Symbol) -> Option<Symbol<'a>> {
    let pieces = Some(symbol.mangled_from.as_ref()?.pieces(program)).filter(|pieces| !pieces.is_empty())?;
    let suffix = pieces.iter().try_fold(symbol.mangled.as_str(), |rest, piece| rest.strip_prefix(&piece.text))?;
    let mut groups: Vec<_> = pieces.chunk_by(|one, next| one.role == next.role).map(Group::new).collect();
    if !suffix.is_empty() {
        let piece = Piece { text: suffix.to_owned(), meaning: "added by the compiler".to_owned(), kind: "mark" };
        groups.push(Group { role: "suffix".to_owned(), pieces: vec![piece] });
    }
    Some(Symbol { title: &symbol.title, mangled: &symbol.mangled, groups })
}

impl Group {
    fn new(pieces: &[mangle::Piece]) -> Self {
        let role = match pieces[0].role {
            Role::Prefix => "prefix".to_owned(),
            Role::Name => "name".to_owned(),
            Role::Result => "return type".to_owned(),
            Role::Parameter(index) => format!("parameter {}", index + 1),
            Role::NoParameters => "no parameters".to_owned(),
            Role::Constraint => "constraint".to_owned(),
        };
        let piece = |piece: &mangle::Piece| {
            let kind = match piece.kind {
                PieceKind::Mark => "mark",
                PieceKind::Name => "name",
                PieceKind::Type => "type",
            };
            Piece { text: piece.text.clone(), meaning: piece.meaning.clone(), kind }
        };
        Self { role, pieces: pieces.iter().map(piece).collect() }
    }
}
