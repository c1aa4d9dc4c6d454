//! What a unit must define even if it never uses it. Everything else is reached from here.

use std::collections::BTreeSet;

use glassc_frontend::linkage;
use glassc_frontend::program::{
    self as cpp, Addressed, ClassProperties, FunctionName, FunctionProperties, Instantiation, Storage,
    VariableProperties,
};

use super::{Datum, Item, Routine, Unit};
use crate::ir::{Linkage, Origin, Span};
use crate::mangle::{Mangled, Variant};

/// The complete form of a constructor brings construction vtables, whose size is cubic in the virtual bases.
const MOST_VIRTUAL_BASES_SHOWN: usize = 8;

impl Unit<'_> {
    pub fn declare_roots(&mut self) {
        let program = self.program;
        self.declare_aliases();
        for (id, function) in program.functions.iter().filter(|(_, function)| function.body.is_some()) {
            self.declare_if_needed(id, function);
        }
        for &id in &program.globals {
            let variable = &program[id];
            // Without optimisation g++ emits every variable, and tables in a section of their own rely on that.
            let is_kept = variable.is(VariableProperties::KEEP)
                || variable.instantiation == Instantiation::Explicit
                || program.marks(Addressed::Variable(id)).section.is_some();
            if self.is_root(self.variable_linkage(id), is_kept, variable.span) {
                self.keep_global(Datum::Variable(id));
            }
        }
        for (id, class) in program.classes.iter().filter(|(_, class)| class.is(ClassProperties::DYNAMIC)) {
            let is_kept = class.instantiation == Instantiation::Explicit && class.is(ClassProperties::VTABLE_USED);
            if class.is_complete() && (is_kept || linkage::of_vtable(program, id) == linkage::Linkage::External) {
                self.keep_global(Datum::Vtable(id));
                if self.program.has_virtual_bases(id) {
                    self.keep_global(Datum::Vtt(id));
                }
            }
        }
        // The loop above has the globals; these are the static locals.
        let is_kept_local = |it: &cpp::Variable| {
            it.is(VariableProperties::KEEP | VariableProperties::DEFINED) && matches!(it.owner, cpp::Owner::Function(_))
        };
        for (id, _) in program.variables.iter().filter(|(_, it)| is_kept_local(it) && !it.is_automatic()) {
            self.keep_global(Datum::Variable(id));
        }
        self.declare_initializers();
    }

    fn is_root(&self, linkage: Linkage, is_kept: bool, span: Span) -> bool {
        let is_shown = self.options.keep_unused && self.origin(span) == Origin::User;
        matches!(linkage, Linkage::Export | Linkage::Weak) || (linkage.is_emitted() && (is_kept || is_shown))
    }

    fn declare_if_needed(&mut self, id: cpp::FunctionId, function: &cpp::Function) {
        let kept = FunctionProperties::KEEP | FunctionProperties::RUNS_AT_START | FunctionProperties::RUNS_AT_EXIT;
        let is_kept = function.properties.intersects(kept) || function.instantiation == Instantiation::Explicit;
        if !self.is_root(self.function_linkage(id), is_kept, function.span) {
            return;
        }
        // One form is enough to show a function that nothing may need.
        if !is_kept && matches!(self.function_linkage(id), Linkage::Inline | Linkage::Internal) {
            let is_base_only = function.class().is_some_and(|class| {
                self.program[class].is(ClassProperties::ABSTRACT)
                    || self.program.layout(class).virtual_bases.len() > MOST_VIRTUAL_BASES_SHOWN
            });
            let has_variants = function.is_constructor_or_destructor();
            let shown = self.function(id, if is_base_only && has_variants { Variant::Base } else { Variant::Complete });
            return self.module.roots.push(Item::Function(shown));
        }
        let is_virtual = function.is(FunctionProperties::VIRTUAL);
        let variants: &[Variant] = match function.name {
            FunctionName::Destructor if is_virtual => &[Variant::Complete, Variant::Base, Variant::Deleting],
            FunctionName::Constructor | FunctionName::Destructor => &[Variant::Complete, Variant::Base],
            _ => &[Variant::Complete],
        };
        for &variant in variants {
            let lowered = self.function(id, variant);
            self.module.roots.push(Item::Function(lowered));
            self.module
                .priorities
                .extend(self.program.marks(Addressed::Function(id)).priority.map(|priority| (lowered, priority)));
            if function.is(FunctionProperties::RUNS_AT_START) {
                self.module.initializers.push(lowered);
            }
            if function.is(FunctionProperties::RUNS_AT_EXIT) {
                self.module.finalizers.push(lowered);
            }
        }
        if is_virtual {
            for thunk in self.vtables.thunks(id) {
                let thunk = self.routine(Routine::Thunk(thunk));
                self.module.roots.push(Item::Function(thunk));
            }
        }
    }

    fn keep_global(&mut self, datum: Datum) {
        let global = self.global(datum);
        self.module.roots.push(Item::Global(global));
    }

    fn declare_initializers(&mut self) {
        let globals = self.dynamic_globals(Storage::Static);
        for priority in globals.into_iter().map(|variable| self.priority(variable)).collect::<BTreeSet<_>>() {
            let initializer = self.routine(Routine::GlobalInitializer(priority));
            self.module.initializers.push(initializer);
            self.module.priorities.extend(priority.map(|priority| (initializer, priority)));
            self.module.roots.push(Item::Function(initializer));
        }
        for functions in [&mut self.module.initializers, &mut self.module.finalizers] {
            functions.sort_by_key(|function| self.module.priorities.get(function).copied().unwrap_or(u16::MAX));
        }
        // Another unit reaches the thread initialiser by the name of the variable that it wants [ABI 5.1.4.4].
        for variable in self.dynamic_globals(Storage::Thread) {
            if self.variable_linkage(variable) == Linkage::Export {
                let initializer = self.routine(Routine::ThreadInitializer);
                let symbol = &mut self.module.functions[initializer].symbol;
                let name = Mangled::ThreadInitializer(variable).symbol(self.program);
                if std::mem::replace(&mut symbol.linkage, Linkage::Export) == Linkage::Internal {
                    symbol.mangled = name;
                } else {
                    symbol.add_twin(name);
                }
                self.module.roots.push(Item::Function(initializer));
            }
        }
    }

    /// The globals of one storage class that need code to begin or to end their lives, in order.
    pub fn dynamic_globals(&self, storage: Storage) -> Vec<cpp::VariableId> {
        let globals = self.program.globals.iter().copied();
        globals.filter(|&id| self.program[id].storage == storage && self.needs_initialization(id)).collect()
    }

    pub fn priority(&self, variable: cpp::VariableId) -> Option<u16> {
        let priority = self.program.marks(Addressed::Variable(variable)).priority;
        priority.filter(|_| self.program[variable].storage == Storage::Static)
    }

    pub fn needs_initialization(&self, id: cpp::VariableId) -> bool {
        let variable = &self.program[id];
        (variable.initializer.is_some() || self.program.destructor_of(variable.ty).is_some())
            && variable.extended_by.is_none()
            && self.variable_linkage(id).is_emitted()
    }
}
