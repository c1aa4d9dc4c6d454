//! Name mangling [ABI 5.1]: C has one flat space of names, so scopes and parameter types go into the symbol.
//!
//! ```text
//! void Pump::open(const char *, const char *) const;     _ZNK4Pump4openEPKcS1_
//! ```
//!
//! Where g++ 12 departs from the ABI's grammar, this follows g++, whose objects ours are linked with.

mod constraints;
mod expressions;
mod invokers;
mod names;
mod operators;
mod pieces;
mod special_names;
mod tags;
mod types;
mod values;

use std::fmt::Write;

use glassc_frontend::name::Name;
use glassc_frontend::program::{ClassId, FunctionId, NamespaceId, Program, TemplateId, Type, VariableId};
use smallvec::SmallVec;

pub use self::pieces::{Piece, PieceKind, Role};
pub use crate::vtable::Variant;
use crate::vtable::{Group, Thunk};

/// What has a symbol.
#[derive(Clone, Copy, Debug)]
pub enum Mangled {
    Function(FunctionId, Variant),
    /// A variable of static or thread storage, or a temporary that one extends.
    Variable(VariableId),
    Guard(VariableId),
    ThreadInitializer(VariableId),
    Vtable(ClassId),
    ConstructionVtable {
        complete: ClassId,
        offset: u64,
        base: ClassId,
    },
    Vtt(ClassId),
    Thunk(Thunk),
    TypeInfo(Subject),
    TypeName(Subject),
}

impl Mangled {
    /// A vtable or a construction vtable.
    pub fn group(group: &Group) -> Self {
        match group.class == group.complete {
            true => Self::Vtable(group.class),
            false => Self::ConstructionVtable { complete: group.complete, offset: group.offset, base: group.class },
        }
    }

    pub fn symbol(self, program: &Program) -> String {
        let mut mangler = Mangler::new(program);
        mangler.mangled(self);
        mangler.text
    }
}

pub fn function(program: &Program, function: FunctionId, variant: Variant) -> String {
    Mangled::Function(function, variant).symbol(program)
}

pub fn variable(program: &Program, variable: VariableId) -> String {
    Mangled::Variable(variable).symbol(program)
}

/// What `type_info::name` returns.
pub fn type_encoding(program: &Program, subject: Subject) -> String {
    let mut mangler = Mangler::new(program);
    mangler.subject(subject);
    mangler.text
}

/// A type that has a `type_info`. Two subjects may be the same type; their symbols tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Subject {
    pub ty: Type,
    /// A function type is meant without its qualifiers and `noexcept`: a type that the program need not have formed.
    pub is_stripped: bool,
}

impl From<Type> for Subject {
    fn from(ty: Type) -> Self {
        Subject { ty: ty.unqualified(), is_stripped: false }
    }
}

/// Something that is spelled out once, and from then on referred to by its number [ABI 5.1.10].
#[derive(Clone, Copy, PartialEq, Eq)]
enum Substitutable {
    Type(Type),
    /// A type made from a parameter pack, which never matches one from another template's plain parameter.
    OfPack(Type),
    /// A type that the program need not have formed: by a prefix such as `PK`, from another.
    Derived(&'static str, Type),
    Namespace(NamespaceId),
    Template(TemplateId),
    /// An instance of a variable template, as the scope of a lambda.
    Variable(VariableId),
    TemplateParameter(u32),
    /// The same as an argument, which g++ counts apart.
    TemplateArgument(u32),
    /// `T::template name`
    MemberTemplate(Type, Name),
    /// The function type in a pointer to member, which never matches a plain function type.
    Method {
        class: Type,
        ty: Type,
    },
}

struct Mangler<'a> {
    program: &'a Program,
    text: String,
    substitutions: SmallVec<[Substitutable; 16]>,
    /// How many parameter lists are being written, which decides how one parameter names another.
    depth: u32,
    /// A bit for each parameter pack of the template or generic lambda whose signature is being written.
    packs: u64,
    /// The same for its template template parameters.
    templates: u64,
    /// The function template whose parameters `T_` and its like name.
    template: Option<TemplateId>,
    /// If a reader asks for them, each with its start in `text`.
    pieces: Option<Vec<(usize, Piece)>>,
}

impl<'a> Mangler<'a> {
    fn new(program: &'a Program) -> Self {
        let (text, substitutions) = (String::with_capacity(64), SmallVec::new());
        Mangler { program, text, substitutions, depth: 0, packs: 0, templates: 0, template: None, pieces: None }
    }

    /// Writes more of the piece in hand.
    fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    fn number(&mut self, value: i128) {
        self.push(if value < 0 { "n" } else { "" });
        // Writing to a string cannot fail.
        let _ = write!(self.text, "{}", value.unsigned_abs());
    }

    /// `_`, `0_`, `1_` and so on.
    fn index(&mut self, index: u32) {
        if let Some(shown) = index.checked_sub(1) {
            self.number(shown.into());
        }
        self.push("_");
    }

    /// The same in base 36.
    fn sequence_id(&mut self, index: usize) {
        let start = self.text.len();
        for rest in std::iter::successors(index.checked_sub(1), |&rest| (rest >= 36).then_some(rest / 36)) {
            self.text.insert(start, b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[rest % 36].into());
        }
        self.push("_");
    }

    fn source_name(&mut self, text: &str) {
        self.begin(PieceKind::Name, |_| text.to_owned());
        self.number(text.len() as i128);
        self.push(text);
    }

    fn identifier(&mut self, name: Name) {
        self.source_name(self.program.names.text(name));
    }

    /// Writes the number of something seen before, and tells whether it was.
    fn substitute(&mut self, candidate: Substitutable) -> bool {
        let Some(index) = self.substitutions.iter().position(|&known| known == candidate) else { return false };
        self.begin(PieceKind::Type, |mangler| mangler.substitution_text(candidate));
        self.push("S");
        self.sequence_id(index);
        true
    }

    fn substitute_or(&mut self, candidate: Substitutable, write: impl FnOnce(&mut Self)) {
        let candidate = match candidate {
            Substitutable::Type(ty) if self.packs != 0 && self.packs & self.parameter_bit(ty) != 0 => {
                Substitutable::OfPack(ty)
            }
            _ => candidate,
        };
        if !self.substitute(candidate) {
            write(self);
            self.substitutions.push(candidate);
        }
    }
}
