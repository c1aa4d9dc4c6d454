//! The table of macros.

use std::rc::Rc;

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use rustc_hash::FxHashMap;

use super::piece::Piece;
use crate::name::Name;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MacroId(u32);
entity_impl!(MacroId);

pub(super) struct Macro {
    /// The name in the `#define`.
    pub span: Span,
    pub body: Body,
}

#[derive(Clone)]
pub(super) enum Body {
    /// Still only text, after the name. Few of the thousands of macros in system headers are ever used.
    Unread,
    Read(Rc<Definition>),
    Builtin(Builtin),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Builtin {
    File,
    FileName,
    BaseFile,
    Line,
    Counter,
    IncludeLevel,
    Date,
    Time,
    Pragma,
    HasInclude,
    HasIncludeNext,
    HasIntrinsic,
    HasAttribute,
}

#[derive(Default)]
pub(super) struct Definition {
    /// The number of parameters of a function-like macro, the variadic one included.
    pub parameters: Option<usize>,
    pub is_variadic: bool,
    pub items: Vec<Item>,
}

/// One element of a replacement list.
pub(super) struct Item {
    pub operand: Operand,
    pub after_space: bool,
    /// `#` stands before it.
    pub stringized: bool,
    /// `##` stands before it.
    pub pasted: bool,
}

pub(super) enum Operand {
    Piece(Piece),
    Parameter(usize),
    /// `__VA_OPT__(...)`
    Optional(Vec<Item>),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Binding {
    current: PackedOption<MacroId>,
    /// The macro's replacement is being read.
    pub is_active: bool,
}

#[derive(Default)]
pub(super) struct Macros {
    pub all: PrimaryMap<MacroId, Macro>,
    pub bindings: SecondaryMap<Name, Binding>,
    /// The stacks of `#pragma push_macro`.
    pushed: FxHashMap<Name, Vec<PackedOption<MacroId>>>,
}

impl Macros {
    #[inline]
    pub fn find(&self, name: Name) -> Option<MacroId> {
        self.bindings[name].current.expand()
    }

    pub fn is_defined(&self, name: Name) -> bool {
        self.find(name).is_some()
    }

    pub fn define(&mut self, name: Name, definition: Macro) {
        self.bindings[name].current = self.all.push(definition).into();
    }

    pub fn restore(&mut self, name: Name, definition: MacroId) {
        self.bindings[name].current = definition.into();
    }

    pub fn undefine(&mut self, name: Name) {
        self.bindings[name].current = None.into();
    }

    /// Undefines the chosen macros, and gives what `restore` needs.
    pub fn take_where(&mut self, is_chosen: impl Fn(MacroId, &Macro) -> bool) -> Vec<(Name, MacroId)> {
        let chosen = |(name, binding): (Name, &mut Binding)| {
            let id = binding.current.expand().filter(|&id| is_chosen(id, &self.all[id]))?;
            binding.current = None.into();
            Some((name, id))
        };
        self.bindings.iter_mut().filter_map(chosen).collect()
    }

    pub fn push(&mut self, name: Name) {
        self.pushed.entry(name).or_default().push(self.bindings[name].current);
    }

    pub fn pop(&mut self, name: Name) {
        if let Some(previous) = self.pushed.get_mut(&name).and_then(Vec::pop) {
            self.bindings[name].current = previous;
        }
    }
}
