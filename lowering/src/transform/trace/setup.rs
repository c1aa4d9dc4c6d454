//! What a traced unit tells the run-time support before anything else runs: which classes are wanted, what each vtable
//! holds, and where its functions lie.

use glassc_frontend::program::{Owner, Storage};

use super::{Birth, text};
use crate::ir::Origin;
use crate::mangle::Variant;
use crate::transform::builder::Builder;
use crate::transform::shorthand::boolean;
use crate::unit::{Datum, Runtime};
use crate::vtable::{Adjustment, Entry, Slot, SlotTarget};

impl Builder<'_, '_> {
    pub fn define_trace_setup(&mut self) {
        self.run_runtime(Runtime::TraceStart, Vec::new());
        self.announce_selection();
        self.announce_vtables();
        self.announce_functions();
        self.announce_statics();
    }

    /// One that needs code is raw until that runs. The lives of the other globals have begun.
    fn announce_statics(&mut self) {
        let program = self.program;
        let mut statics: Vec<_> = self.unit.module.links.globals.values().flatten().copied().collect();
        statics.retain(|&id| program[id].storage == Storage::Static && program[id].span.is_users());
        statics.sort_unstable();
        for id in statics {
            let (variable, place) = (&program[id], self.unit.global_place(Datum::Variable(id)));
            let is_class = program.types.class(program.types.innermost_element(variable.ty)).is_some();
            self.span = variable.span;
            if !self.unit.is_emitted(Datum::Variable(id)) {
                continue;
            } else if !self.unit.needs_initialization(id) && !matches!(variable.owner, Owner::Function(_)) {
                self.trace_quiet_birth(place, variable.ty, Birth::Constant);
            } else if variable.initializer.is_some() && is_class {
                let arguments = vec![self.address(place), self.description_of(variable.ty), boolean(false)];
                self.run_runtime(Runtime::TraceLifeless, arguments);
            }
        }
    }

    fn announce_selection(&mut self) {
        let Some(wanted) = self.unit.options.trace.as_ref().filter(|wanted| !wanted.is_empty()) else { return };
        wanted.iter().for_each(|name| self.run_runtime(Runtime::TraceSelect, vec![text(name)]));
        for (class, definition) in self.program.classes.iter() {
            if definition.is_complete() && self.is_traced(class) {
                self.run_runtime(Runtime::TraceClass, vec![text(&self.program.class_text(class))]);
            }
        }
        for (id, function) in self.program.functions.iter() {
            if function.span.is_users() && function.body.as_ref().is_some_and(|body| body.coroutine.is_some()) {
                self.run_runtime(Runtime::TraceClass, vec![text(&self.program.function_name_text(id))]);
            }
        }
    }

    /// A pointer may point at any that is not a constructor or a destructor.
    fn announce_functions(&mut self) {
        for id in self.unit.module.functions.keys() {
            let symbol = &self.unit.module.functions[id].symbol;
            let declared = self.unit.module.links.functions[id]
                .filter(|_| symbol.origin == Origin::User && symbol.linkage.is_emitted());
            if let Some(function) = declared.filter(|&function| !self.program[function].is_constructor_or_destructor())
            {
                let arguments = vec![self.address_of_function(id), text(&self.program.function_text(function))];
                self.run_runtime(Runtime::TraceFunction, arguments);
            }
        }
    }

    fn announce_vtables(&mut self) {
        for (table, group) in self.unit.defined_vtables() {
            let program = self.program;
            let title = match table {
                Datum::Vtable(class) => format!("vtable for {}", program.class_text(class)),
                _ => format!(
                    "construction vtable for {} in {}",
                    program.class_text(group.class),
                    program.class_text(group.complete)
                ),
            };
            let slots: String = group.entries.iter().map(|entry| self.entry_title(entry) + "\n").collect();
            let global = self.unit.global(table);
            let symbol = text(&self.unit.module.globals[global].symbol.mangled);
            let arguments = vec![self.address_of_global(table), symbol, text(&title), text(&slots)];
            self.run_runtime(Runtime::TraceTable, arguments);
        }
    }

    fn entry_title(&self, entry: &Entry) -> String {
        match *entry {
            Entry::VcallOffset { offset, .. } => format!("vcall offset {offset}"),
            Entry::VirtualBaseOffset { offset, base } => {
                format!("offset {offset} to {}", self.program.class_text(base))
            }
            Entry::OffsetToTop(offset) => format!("offset to top {offset}"),
            Entry::TypeInfo(class) => format!("type_info for {}", self.program.class_text(class)),
            Entry::Function(ref slot) => self.slot_title(slot),
        }
    }

    fn slot_title(&self, slot: &Slot) -> String {
        let deleting = if slot.variant == Variant::Deleting { ", deleting" } else { "" };
        let function = format!("{}{deleting}", self.program.function_text(slot.function));
        match slot.target {
            SlotTarget::Direct => function,
            SlotTarget::Thunk(thunk) => format!("a thunk ({}) to {function}", adjustment_text(thunk.this)),
            SlotTarget::Pure => format!("the pure virtual {function}"),
            SlotTarget::Deleted | SlotTarget::Unused => "no function".to_owned(),
        }
    }
}

fn adjustment_text(adjustment: Adjustment) -> String {
    match (adjustment.fixed, adjustment.virtual_offset) {
        (0, None) => "adjusts the result".to_owned(),
        (0, Some(_)) => "this += a vcall offset".to_owned(),
        (fixed, None) => format!("this -= {}", -fixed),
        (fixed, Some(_)) => format!("this -= {}, then += a vcall offset", -fixed),
    }
}
