//! What a traced unit tells the run-time support before anything else runs: which classes are wanted, what they are
//! made of, and what each vtable holds.

use glassc_frontend::program::{self as cpp, ClassId, Storage};

use super::builder::Builder;
use super::shorthand::{boolean, long, size};
use super::trace::{Birth, text};
use crate::mangle::Variant;
use crate::unit::{Datum, Runtime};
use crate::vtable::{Adjustment, Entry, Slot, SlotTarget};

const VIRTUAL_BASE: &str = "virtual base ";

impl Builder<'_, '_> {
    pub fn define_trace_setup(&mut self) {
        let program = self.program;
        for class in self.unit.options.trace.iter().flatten() {
            self.run_runtime(Runtime::TraceSelect, vec![text(class)]);
        }
        for (class, definition) in program.classes.iter() {
            if definition.is_complete() && self.is_traced(class) {
                let is_first = self.call_runtime(Runtime::TraceDescribe, vec![self.class_name(class)]);
                let parts = self.block_of(|builder| builder.announce_parts(class));
                self.emit_if(is_first, parts);
            }
        }
        self.announce_vtables();
        // The other globals are announced when their code runs.
        for &id in &program.globals {
            let variable = &program[id];
            if variable.storage == Storage::Static
                && !self.unit.needs_initialization(id)
                && self.unit.is_emitted(Datum::Variable(id))
            {
                self.span = variable.span;
                let place = self.unit.global_place(Datum::Variable(id));
                self.trace_quiet_birth(place, variable.ty, Birth::Constant);
            }
        }
    }

    fn announce_parts(&mut self, class: ClassId) {
        let program = self.program;
        let label = |base: ClassId| format!("::{}", program.names.text(program[base].name));
        for (base, offset) in program.non_virtual_bases(class) {
            self.announce_part(class, program[base].ty, "base ", &label(base), offset);
        }
        for &(base, offset) in &program.layout(class).virtual_bases {
            self.announce_part(class, program[base].ty, VIRTUAL_BASE, &label(base), offset);
        }
        for &field in &program[class].fields {
            let label = format!(".{}", program.names.text(program[field].name));
            self.announce_part(class, program[field].ty, "member ", &label, program.field_bit_offset(field) / 8);
        }
    }

    fn announce_part(&mut self, class: ClassId, ty: cpp::Type, relation: &str, label: &str, offset: u64) {
        let element = self.program.types.innermost_element(ty);
        let Some(part) = self.traced_class(element) else { return };
        let stride = self.program.size_of(element);
        let count = if element == ty { 0 } else { self.program.size_of(ty) / stride.max(1) };
        let names = [self.class_name(class), self.class_name(part), text(relation), text(label)];
        let figures = [size(offset), size(count), size(stride), boolean(relation == VIRTUAL_BASE)];
        self.run_runtime(Runtime::TracePart, names.into_iter().chain(figures).collect());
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
            let titles = group
                .entries
                .iter()
                .map(|entry| if let Entry::Function(slot) = entry { self.slot_title(slot) } else { String::new() });
            let titles: String = titles.map(|title| title + "\n").collect();
            let global = self.unit.global(table);
            let symbol = text(&self.unit.module.globals[global].symbol.mangled);
            let arguments = vec![
                self.address_of_global(table),
                long(group.entries.len() as i64),
                symbol,
                text(&title),
                text(&titles),
            ];
            self.run_runtime(Runtime::TraceTable, arguments);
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
