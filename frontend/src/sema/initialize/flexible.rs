//! GNU's initialiser for a flexible array member. The variable gets a class of its own, in which the array has a bound:
//!
//! ```text
//! struct Row { int size; int cells[]; };      struct Row_2 { int size; int cells[2]; };
//! Row row = {2, {7, 8}};                      Row_2 row = {2, {7, 8}};      and `row` is `(Row &)row`
//! ```

use crate::sema::prelude::*;

impl Sema<'_> {
    /// The flexible array at the end of a class.
    pub(in crate::sema) fn flexible_member(&self, ty: Type) -> Option<FieldId> {
        let last = self.program[self.class_of(ty)?].fields.last().copied();
        last.filter(|&field| self.program.types.is_unbounded_array(self.program[field].ty))
    }

    /// Initialises a static variable whose class ends in `array`, and makes room in it for the elements.
    pub(in crate::sema) fn initialize_flexible(
        &mut self,
        variable: VariableId,
        array: FieldId,
        init: Init,
    ) -> Result<Option<Expr>> {
        let (Variable { ty, span, .. }, class) = (self.program[variable].clone(), self.program[array].class);
        let outer = self.declarations.open_flexible_member.replace(array);
        let value = self.initialize(ty, init, span);
        self.declarations.open_flexible_member = outer;
        let mut value = value?;
        if let Some(Expr { kind: ExprKind::Aggregate { fields, .. }, ty: made, .. }) = &mut value
            && let Some((_, elements)) = fields.last().filter(|&&(last, _)| last == array)
        {
            if self.program.destructor_of(ty).is_some() {
                fail!(self, span, "an initialiser for a flexible array member is not supported with a destructor");
            }
            let sized = self.with_sized_array(class, elements.ty);
            fields
                .iter_mut()
                .for_each(|(field, _)| *field = self.program[sized].fields[self.program[*field].index as usize]);
            *made = self.program[sized].ty;
            self.program[variable].ty = made.with(ty.qualifiers());
            self.declarations.binding_types.insert(variable, ty);
            self.declarations.enlarged_variables.insert(variable);
        }
        Ok(value)
    }

    fn with_sized_array(&mut self, class: ClassId, array: Type) -> ClassId {
        let original = self.program[class].clone();
        let name = self.intern(&format!("{}_{}", self.show(original.name), self.program.classes.len()));
        let sized =
            self.add_class(name, original.key, self.scopes.namespace_around(self.context.scope), Span::default());
        for field in original.fields {
            let copy = self.program.fields.push(Field { class: sized, ..self.program[field].clone() });
            self.program[sized].fields.push(copy);
        }
        if let Some(&last) = self.program[sized].fields.last() {
            self.program[last].ty = array;
        }
        self.classes[sized].all_bases = self.classes[class].all_bases.clone();
        let entity = &mut self.program[sized];
        (entity.bases, entity.properties) = (original.bases, original.properties & ClassProperties::PACKED);
        (entity.requested_align, entity.max_field_align) = (original.requested_align, original.max_field_align);
        self.complete_class(sized);
        sized
    }
}
