//! A symbol taken apart for readers. The mangler says what each code means as it writes it.
//!
//! ```text
//! _ZNK4Pump4openEi    _Z mangled · N nested name · K const · 4Pump · 4open · E end · i int
//! ```

use glassc_frontend::program::{Owner, Program, Type};

use super::{Mangled, Mangler, Substitutable};

/// One code, or one name with its length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub text: String,
    pub meaning: String,
    pub kind: PieceKind,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    /// Punctuation of the grammar.
    Mark,
    Name,
    Type,
}

/// What the symbol as a whole needs a piece for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Says what kind of symbol it is.
    Prefix,
    Name,
    Result,
    /// From 0.
    Parameter(usize),
    /// `v`, which stands where there are none.
    NoParameters,
    /// The requires-clause after the parameters.
    Constraint,
}

impl Mangled {
    /// None for a name that is not mangled.
    pub fn pieces(self, program: &Program) -> Vec<Piece> {
        let mut mangler = Mangler { pieces: Some(Vec::new()), ..Mangler::new(program) };
        mangler.mangled(self);
        let mut pieces = mangler.pieces.unwrap_or_default();
        for (start, piece) in pieces.iter_mut().rev() {
            piece.text = mangler.text.split_off(*start);
        }
        pieces.into_iter().map(|(_, piece)| piece).filter(|piece| !piece.text.is_empty()).collect()
    }
}

impl Mangler<'_> {
    /// What is written from here on is a new piece.
    pub(super) fn begin(&mut self, kind: PieceKind, meaning: impl FnOnce(&Self) -> String) {
        if self.pieces.is_some() {
            let piece = Piece { text: String::new(), meaning: meaning(self), kind, role: Role::Prefix };
            self.pieces.get_or_insert_default().push((self.text.len(), piece));
        }
    }

    pub(super) fn code(&mut self, kind: PieceKind, code: &str, meaning: &str) {
        self.begin(kind, |_| meaning.to_owned());
        self.push(code);
    }

    pub(super) fn mark(&mut self, code: &str, meaning: &str) {
        self.code(PieceKind::Mark, code, meaning);
    }

    pub(super) fn mark_if(&mut self, condition: bool, code: &str, meaning: &str) {
        if condition {
            self.mark(code, meaning);
        }
    }

    pub(super) fn end(&mut self) {
        self.mark("E", "end");
    }

    /// Gives a role to all that `write` writes, in place of the roles within it.
    pub(super) fn as_role(&mut self, role: Role, write: impl FnOnce(&mut Self)) {
        let first = self.pieces.as_ref().map_or(0, Vec::len);
        write(self);
        self.pieces.iter_mut().flat_map(|pieces| &mut pieces[first..]).for_each(|(_, piece)| piece.role = role);
    }

    pub(super) fn type_text(&self, ty: Type) -> String {
        self.template.map_or_else(|| self.program.type_text(ty), |template| self.program.pattern_text(ty, template))
    }

    pub(super) fn template_parameter_text(&self, index: u32) -> String {
        let name = self.template.and_then(|template| self.program[template].parameter_names.get(index as usize));
        let name = name.map(|&name| self.program.names.text(name)).filter(|name| !name.is_empty());
        format!("template parameter {}", name.map_or_else(|| (index + 1).to_string(), str::to_owned))
    }

    pub(super) fn substitution_text(&self, candidate: Substitutable) -> String {
        let program = self.program;
        let repeated = match candidate {
            Substitutable::Type(ty) | Substitutable::OfPack(ty) | Substitutable::Method { ty, .. } => {
                self.type_text(ty)
            }
            Substitutable::Derived(_, ty) => format!("a type made from {}", self.type_text(ty)),
            Substitutable::Namespace(id) => program.owner_text(Owner::Namespace(id)),
            Substitutable::Template(id) => program.unqualified_name_text(program[id].name),
            Substitutable::Variable(id) => program.variable_text(id),
            Substitutable::TemplateParameter(index) | Substitutable::TemplateArgument(index) => {
                self.template_parameter_text(index)
            }
            Substitutable::MemberTemplate(_, name) => program.names.text(name).to_owned(),
        };
        format!("{repeated} again")
    }
}
