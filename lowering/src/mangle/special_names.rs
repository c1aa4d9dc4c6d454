//! How a symbol starts, which tells functions and variables from the tables and helpers around them [ABI 5.1.4].

use glassc_frontend::program::{VariableId, VariableProperties};

use super::{Mangled, Mangler, PieceKind, Role, names};
use crate::vtable::{Adjustment, Thunk};

impl Mangler<'_> {
    pub(super) fn mangled(&mut self, mangled: Mangled) {
        let program = self.program;
        match mangled {
            Mangled::Function(id, variant) => match program[id].asm_label.or_else(|| names::plain_name(program, id)) {
                Some(name) => self.push(program.names.text(name)),
                None => {
                    self.start("", "");
                    self.encoding(id, Some(variant));
                }
            },
            Mangled::Variable(id) => self.variable(id),
            Mangled::Guard(id) => self.special("GV", "guard of", |it| it.variable_name(id)),
            Mangled::ThreadInitializer(id) => self.special("TH", "initialiser of", |it| it.variable_name(id)),
            Mangled::Vtable(class) => self.special("TV", "vtable of", |it| it.ty(program[class].ty)),
            Mangled::ConstructionVtable { complete, offset, base } => {
                self.special("TC", "construction vtable in", |mangler| {
                    mangler.ty(program[complete].ty);
                    mangler.mark(&format!("{offset}_"), "at this offset, of");
                    mangler.ty(program[base].ty);
                })
            }
            Mangled::Vtt(class) => self.special("TT", "VTT of", |it| it.ty(program[class].ty)),
            Mangled::Thunk(thunk) => self.thunk(thunk),
            Mangled::TypeInfo(subject) => self.special("TI", "type_info of", |it| it.subject(subject)),
            Mangled::TypeName(subject) => self.special("TS", "type name of", |it| it.subject(subject)),
        }
    }

    fn start(&mut self, code: &str, meaning: &str) {
        self.mark("_Z", "mangled");
        self.mark(code, meaning);
    }

    fn special(&mut self, code: &str, meaning: &str, name: impl FnOnce(&mut Self)) {
        self.start(code, meaning);
        self.as_role(Role::Name, name);
    }

    fn variable(&mut self, id: VariableId) {
        let variable = &self.program[id];
        if let Some(extender) = variable.extended_by {
            return self.special("GR", "temporary bound to", |mangler| {
                mangler.variable_name(extender);
                mangler.mark("", "which temporary");
                mangler.sequence_id(variable.discriminator as usize);
            });
        }
        if variable.is(VariableProperties::PARAMETER_OBJECT) {
            return self.special("TA", "template argument", |it| it.parameter_object(id));
        }
        let is_plain = variable.is(VariableProperties::EXTERN_C) || names::is_plain_global(self.program, id);
        match variable.asm_label.or(is_plain.then_some(variable.name)) {
            Some(name) => self.push(self.program.names.text(name)),
            None => self.special("", "", |it| it.variable_name(id)),
        }
    }

    fn thunk(&mut self, thunk: Thunk) {
        if thunk.result.is_none() {
            self.start("T", "thunk");
            self.call_offset(thunk.this, "this");
        } else {
            self.start("Tc", "covariant thunk");
            self.call_offset(thunk.this, "this");
            self.call_offset(thunk.result, "the result");
        }
        self.encoding(thunk.function, Some(thunk.variant));
    }

    fn call_offset(&mut self, Adjustment { fixed, virtual_offset }: Adjustment, adjusted: &str) {
        self.begin(PieceKind::Mark, |_| {
            let further = virtual_offset.map(|offset| format!(" and the offset at vptr {offset:+}"));
            format!("adjust {adjusted} by {fixed}{}", further.unwrap_or_default())
        });
        self.push(if virtual_offset.is_some() { "v" } else { "h" });
        for offset in std::iter::once(fixed).chain(virtual_offset) {
            self.number(offset.into());
            self.push("_");
        }
    }
}
