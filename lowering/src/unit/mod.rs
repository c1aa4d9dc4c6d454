//! The module under construction. Asking for a type, function or global declares it, once, and queues its definition,
//! so that only what is reached is ever lowered.

mod constants;
mod descriptions;
mod frames;
mod functions;
mod globals;
mod identifiers;
mod names;
mod records;
mod roots;
mod runtime;
mod sites;
mod symbols;
mod tables;
mod types;

use std::collections::VecDeque;

use cranelift_entity::{EntityRef, PrimaryMap};
use glassc_frontend::program::{self as cpp, Program};
use rustc_hash::FxHashMap;

pub(crate) use self::frames::{CoroutinePart, HeaderField};
pub(crate) use self::functions::Routine;
pub(crate) use self::globals::Datum;
pub(crate) use self::identifiers::plain;
pub(crate) use self::records::Part;
pub(crate) use self::runtime::{ComplexRoutine, Runtime};
pub(crate) use self::sites::{Entry, Site};
pub(crate) use self::types::{MethodPointerField, SlotField};
use crate::ir::{FunctionId, GlobalId, Item, Linkage, Module, Origin, Span, Symbol, TypeId};
use crate::options::Options;
use crate::vtable::Vtables;

pub(crate) struct Unit<'p> {
    pub program: &'p Program,
    pub options: &'p Options,
    pub vtables: &'p Vtables<'p>,
    pub module: Module,

    types: FxHashMap<cpp::Type, TypeId>,
    records: records::Records,
    frames: FxHashMap<cpp::FunctionId, TypeId>,
    closure_numbers: FxHashMap<cpp::ClassId, u32>,
    /// The variables that each coroutine keeps in its frame, with the indices of their fields.
    pub frame_locals: FxHashMap<cpp::FunctionId, Vec<(cpp::VariableId, u32)>>,
    holds_field_pointer: FxHashMap<cpp::ClassId, bool>,
    functions: FxHashMap<Routine, FunctionId>,
    routines: PrimaryMap<FunctionId, Routine>,
    globals: FxHashMap<Datum, GlobalId>,
    data: PrimaryMap<GlobalId, Datum>,
    /// Several declarations may share a symbol: `extern "C"` ones in different namespaces, for one.
    symbols: FxHashMap<String, Item>,
    /// What an alias can name, if the unit has any alias.
    alias_targets: FxHashMap<String, symbols::Defined>,
    undefined: VecDeque<Item>,
    sites: sites::Table,
}

impl<'p> Unit<'p> {
    pub fn new(program: &'p Program, options: &'p Options, vtables: &'p Vtables<'p>) -> Self {
        Self {
            program,
            options,
            vtables,
            module: Module {
                library_names: program.dialect.library_names.clone(),
                fortify_level: program.sources.requests.fortify_level,
                ..Module::default()
            },
            types: FxHashMap::default(),
            records: records::Records::default(),
            frames: FxHashMap::default(),
            closure_numbers: FxHashMap::default(),
            frame_locals: FxHashMap::default(),
            holds_field_pointer: FxHashMap::default(),
            functions: FxHashMap::default(),
            routines: PrimaryMap::new(),
            globals: FxHashMap::default(),
            data: PrimaryMap::new(),
            symbols: FxHashMap::default(),
            alias_targets: FxHashMap::default(),
            undefined: VecDeque::new(),
            sites: sites::Table::default(),
        }
    }

    /// The next function that needs a body. Globals that wait for their data get it on the way.
    pub fn next_undefined(&mut self) -> Option<(FunctionId, Routine)> {
        loop {
            match self.undefined.pop_front()? {
                Item::Function(function) => return Some((function, self.routines[function])),
                Item::Global(global) => self.define_global(global),
            }
        }
    }

    pub fn routine_of(&self, function: FunctionId) -> Routine {
        self.routines[function]
    }

    pub fn finish(mut self) -> Module {
        self.complete_records();
        self.complete_sites();
        if self.options.readable_names {
            self.assign_names();
            self.link_symbols();
        }
        self.module
    }

    /// Queues a definition. Returns whether `symbol` is new, or asks more than the import that was there so far.
    fn introduce(&mut self, item: Item, symbol: &Symbol) -> bool {
        let known = match item {
            Item::Function(id) => self.module.functions.get(id).map(|function| function.symbol.linkage),
            Item::Global(id) => self.module.globals.get(id).map(|global| global.symbol.linkage),
        };
        let defines = symbol.linkage.has_definition() && !known.is_some_and(Linkage::has_definition);
        self.undefined.extend(defines.then_some(item));
        self.symbols.insert(symbol.mangled.clone(), item);
        defines || known.is_none() || (known, symbol.linkage) == (Some(Linkage::WeakImport), Linkage::Import)
    }

    fn origin(&self, span: Span) -> Origin {
        if span.is_users() { Origin::User } else { Origin::Library }
    }
}

/// Replaces an entry, or adds the next one.
fn put<K: EntityRef, V>(map: &mut PrimaryMap<K, V>, key: K, value: V) {
    match map.get_mut(key) {
        Some(entry) => *entry = value,
        None => _ = map.push(value),
    }
}
