//! The lowered form fixes the order of evaluation, where C leaves it open. gcc's order is the same but in a few cases,
//! and only those are spelled out with a variable.
//!
//! ```text
//! cells[next()] = total      ({ int value = total; cells[next()] = value; })
//! ```

use glassc_lowering::ir::{Expr, Place, TypeId, Visitor};

use super::Printer;
use super::effects::Effects;
use crate::c::code::{BREAK, Code, Pointee, group};

impl Printer<'_> {
    /// gcc may find the place before it has the value.
    pub(super) fn must_save_value(&self, place: &Place, value: &Expr) -> bool {
        let finding = Effects::of(&self.survey, |effects| place.walk(effects));
        let computing = Effects::of(&self.survey, |effects| effects.expr(value));
        (computing.writes_memory && finding.reads_memory)
            || (finding.writes_memory && computing.reads_memory)
            || computing.share_locals(&finding)
    }

    /// Whether one operand assigns to a local that another uses.
    pub(super) fn are_entangled(&self, operands: &[&Expr]) -> bool {
        if !self.has_inner_writes {
            return false;
        }
        let mut earlier = Effects::of(&self.survey, |_| {});
        operands.iter().any(|operand| {
            let clashes = Effects::of(&self.survey, |effects| effects.expr(operand)).share_locals(&earlier);
            earlier.expr(operand);
            clashes
        })
    }

    /// Whether one of `array` and `index` assigns to a local that the other uses, as in `grid[i][i++]`.
    pub(super) fn is_index_entangled(&self, array: &Place, index: &Expr) -> bool {
        self.has_inner_writes
            && Effects::of(&self.survey, |effects| array.walk(effects))
                .share_locals(&Effects::of(&self.survey, |effects| effects.expr(index)))
    }

    /// The address of an element, with the array found before the index.
    pub(super) fn element_in_order(&mut self, array: Code, index: &Expr, element: TypeId) -> Code {
        self.scoped(|printer| {
            let name = printer.fresh_name("first");
            let declaration = printer.unit.pointer_declaration(element, "", &name);
            let start = format!("{BREAK}{declaration} = {};", array.item());
            let address = Code::atom(format!("&{name}[{}]", printer.count(index).text));
            after(&start, address.pointing_at(Some(Pointee { ty: element, is_const: false })))
        })
    }

    /// Evaluates operands into variables, one after the other, and then what `finish` makes of those.
    pub(super) fn in_order(&mut self, operands: &[&Expr], finish: impl FnOnce(&mut Self, &[Code]) -> Code) -> Code {
        self.scoped(|printer| {
            let (mut text, mut saved) = (String::new(), Vec::new());
            for operand in operands {
                let (value, name) = (printer.converted(operand).item(), printer.fresh_name("value"));
                text += &format!("{BREAK}{} = {value};", printer.unit.declaration(operand.ty, &name));
                saved.push(Code::atom(name).pointing_at(printer.unit.pointee(operand.ty)));
            }
            after(&text, finish(printer, &saved))
        })
    }
}

/// `({ declarations last; })`
fn after(declarations: &str, last: Code) -> Code {
    Code::atom(format!("({{{} }})", group(&format!("{declarations}{BREAK}{};", last.text)))).pointing_at(last.pointee)
}
