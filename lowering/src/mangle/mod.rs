//! Name mangling [ABI 5.1]: C has one flat space of names, so scopes and parameter types go into the symbol.
//!
//! ```text
//! void Pump::open(const char *, const char *) const;     _ZNK4Pump4openEPKcS1_
//! ```
//!
//! Where g++ 12 departs from the ABI's grammar, this follows g++, whose objects ours are linked with.

mod expressions;
mod invokers;
mod names;
mod operators;
mod tags;
mod types;
mod values;

use std::fmt::Write;

use glassc_frontend::name::Name;
use glassc_frontend::program::{
    ClassId, FunctionId, NamespaceId, Program, TemplateId, Type, VariableId, VariableProperties,
};
use smallvec::SmallVec;

pub use crate::vtable::Variant;
use crate::vtable::{Adjustment, Group, Thunk};

pub fn function(program: &Program, function: FunctionId, variant: Variant) -> String {
    match program[function].asm_label.or_else(|| names::plain_name(program, function)) {
        Some(name) => program.names.text(name).to_owned(),
        None => symbol(program, "_Z", |mangler| mangler.encoding(function, Some(variant))),
    }
}

/// A variable of static or thread storage, or a temporary that one extends.
pub fn variable(program: &Program, id: VariableId) -> String {
    let variable = &program[id];
    if let Some(extender) = variable.extended_by {
        return symbol(program, "_ZGR", |mangler| {
            mangler.variable_name(extender);
            mangler.sequence_id(variable.discriminator as usize);
        });
    }
    if variable.is(VariableProperties::PARAMETER_OBJECT) {
        return symbol(program, "_ZTA", |mangler| mangler.parameter_object(id));
    }
    let is_plain = variable.is(VariableProperties::EXTERN_C) || names::is_plain_global(program, id);
    match variable.asm_label.or(is_plain.then_some(variable.name)) {
        Some(name) => program.names.text(name).to_owned(),
        None => symbol(program, "_Z", |mangler| mangler.variable_name(id)),
    }
}

pub fn guard(program: &Program, variable: VariableId) -> String {
    symbol(program, "_ZGV", |mangler| mangler.variable_name(variable))
}

pub fn thread_initializer(program: &Program, variable: VariableId) -> String {
    symbol(program, "_ZTH", |mangler| mangler.variable_name(variable))
}

pub fn vtable(program: &Program, class: ClassId) -> String {
    symbol(program, "_ZTV", |mangler| mangler.ty(program[class].ty))
}

pub fn vtt(program: &Program, class: ClassId) -> String {
    symbol(program, "_ZTT", |mangler| mangler.ty(program[class].ty))
}

/// A vtable or a construction vtable.
pub fn group(program: &Program, group: &Group) -> String {
    if group.class == group.complete {
        return vtable(program, group.class);
    }
    symbol(program, "_ZTC", |mangler| {
        mangler.ty(program[group.complete].ty);
        mangler.number(group.offset.into());
        mangler.push("_");
        mangler.ty(program[group.class].ty);
    })
}

pub fn thunk(program: &Program, thunk: &Thunk) -> String {
    symbol(program, if thunk.result.is_none() { "_ZT" } else { "_ZTc" }, |mangler| {
        mangler.call_offset(thunk.this);
        if !thunk.result.is_none() {
            mangler.call_offset(thunk.result);
        }
        mangler.encoding(thunk.function, Some(thunk.variant));
    })
}

pub fn type_info(program: &Program, subject: Subject) -> String {
    symbol(program, "_ZTI", |mangler| mangler.subject(subject))
}

pub fn type_name(program: &Program, subject: Subject) -> String {
    symbol(program, "_ZTS", |mangler| mangler.subject(subject))
}

/// What `type_info::name` returns.
pub fn type_encoding(program: &Program, subject: Subject) -> String {
    symbol(program, "", |mangler| mangler.subject(subject))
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

fn symbol(program: &Program, start: &str, write: impl FnOnce(&mut Mangler)) -> String {
    let mut text = String::with_capacity(64);
    text.push_str(start);
    let mut mangler = Mangler { program, text, substitutions: SmallVec::new(), depth: 0, packs: 0, templates: 0 };
    write(&mut mangler);
    mangler.text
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
}

impl Mangler<'_> {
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
        self.number(text.len() as i128);
        self.push(text);
    }

    fn identifier(&mut self, name: Name) {
        self.source_name(self.program.names.text(name));
    }

    /// Writes the number of something seen before, and tells whether it was.
    fn substitute(&mut self, candidate: Substitutable) -> bool {
        let Some(index) = self.substitutions.iter().position(|&known| known == candidate) else { return false };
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

    fn call_offset(&mut self, adjustment: Adjustment) {
        self.push(if adjustment.virtual_offset.is_some() { "v" } else { "h" });
        for offset in std::iter::once(adjustment.fixed).chain(adjustment.virtual_offset) {
            self.number(offset.into());
            self.push("_");
        }
    }
}
