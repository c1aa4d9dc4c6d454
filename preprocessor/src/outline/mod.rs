//! The index of the library: where each declaration ends, and which question it answers.
//!
//! A declaration is indexed only if its tokens show for certain what it declares, and that it has no effect until
//! something asks for that. Analysis parses any other where it stands.

mod reader;
mod scan;
#[cfg(test)]
mod tests;

use cranelift_entity::EntitySet;
use smallvec::SmallVec;

use self::reader::Reader;
pub use self::scan::Scan;
use crate::name::Name;
use crate::operator::Operator;
use crate::token::Tokens;

/// What a declaration is filed under. It says nothing of namespaces: a question is put to all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(pub u64);

impl Key {
    /// Every literal operator.
    pub const LITERAL: Key = Key::new(1, 0, 0);

    const fn new(kind: u64, first: u32, second: u32) -> Key {
        Key(kind << 60 | (first as u64) << 30 | second as u64)
    }

    /// What declares, defines or specializes a name, and the deduction guides of a template.
    pub fn name(name: Name) -> Key {
        Key::new(0, 0, name.as_u32())
    }

    /// Every overload of an operator.
    pub fn operator(operator: Operator) -> Key {
        Key::new(2, operator as u32, 0)
    }

    /// The overloads that deduce from an instance of the template `operand`, and so serve no expression without one.
    /// Under the empty name are those that may serve any.
    pub fn operator_on(operator: Operator, operand: Name) -> Key {
        Key::new(3, operator as u32, operand.as_u32())
    }

    /// A member that is defined outside its class. Constructors, destructors and operators have the empty name, and so
    /// has a class that is not known.
    pub fn member(class: Name, member: Name) -> Key {
        Key::new(4, class.as_u32(), member.as_u32())
    }

    pub fn as_name(self) -> Option<Name> {
        (self.0 >> 30 == 0).then(|| Name::from_u32(self.0 as u32))
    }
}

#[derive(Debug)]
pub struct Outline {
    /// The token after the declaration.
    pub end: usize,
    /// They may be more than it declares, but are never fewer.
    pub keys: SmallVec<[Key; 2]>,
}

/// A typedef, or a member function that is neither special, nor a friend, nor said to be virtual.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    pub name: MemberName,
    /// The token after the declaration.
    pub end: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemberName {
    Identifier(Name),
    Operator(Operator),
}

/// Outlines a declaration in a class, if it certainly declares one such member and nothing else.
pub fn member(tokens: &Tokens, start: usize) -> Option<Member> {
    let (name, length) = Reader::new(Scan::new(tokens, start), &mut Outliner::default()).member()?;
    Some(Member { name, end: (start + length) as u32 })
}

/// Outlines the declarations of namespaces, in the order in which they stand.
#[derive(Default)]
pub struct Outliner {
    classes: EntitySet<Name>,
    aliases: EntitySet<Name>,
}

impl Outliner {
    pub fn outline(&mut self, tokens: &Tokens, start: usize) -> Option<Outline> {
        let outline = Reader::new(Scan::new(tokens, start), self).declaration()?;
        Some(Outline { end: start + outline.end, ..outline })
    }

    /// Whether the name is that of a class or class template itself, in whichever namespace.
    fn is_class(&self, name: Name) -> bool {
        self.classes.contains(name) && !self.aliases.contains(name)
    }
}
