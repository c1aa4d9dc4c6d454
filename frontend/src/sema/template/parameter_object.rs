//! Template arguments that do not fit in 64 bits: those of class, floating or 128-bit type [temp.arg.nontype].
//!
//! Each distinct value is held by one constant variable, its template parameter object, and the argument names that.

use std::sync::Arc;

use crate::sema::prelude::*;

impl Sema<'_> {
    /// What can be the type of a value parameter [temp.param].
    pub(super) fn check_parameter_type(&mut self, ty: Type, span: Span) -> Result<()> {
        if self.class_of(ty).is_none() && !self.program.types.is_floating(ty) {
            return Ok(());
        }
        if self.options.standard <= 2017 {
            fail!(self, span, "a template parameter of type '{}' needs -std=c++20", self.show(ty));
        }
        self.require_complete(ty, span)?;
        let Some((cause, problem)) = self.unstructural_part(ty) else { return Ok(()) };
        Err(self.reject(|sema| {
            Diagnostic::error(span, format!("a template parameter cannot have the type '{}'", sema.show(ty)))
                .note(cause, problem)
        }))
    }

    fn unstructural_part(&self, ty: Type) -> Option<(Span, &'static str)> {
        let class = &self.program[self.element_class(ty)?];
        let in_base = |base: &Base| match base.access {
            Access::Public => self.unstructural_part(self.program[base.class].ty),
            Access::Protected | Access::Private => Some((base.span, "this base is not public")),
        };
        let in_field = |&field: &FieldId| match self.program[field] {
            Field { access: Access::Protected | Access::Private, span, .. } => {
                Some((span, "this member is not public"))
            }
            Field { is_mutable: true, span, .. } => Some((span, "this member is 'mutable'")),
            Field { ty, .. } => self.unstructural_part(ty),
        };
        class.bases.iter().find_map(in_base).or_else(|| class.fields.iter().find_map(in_field))
    }

    pub(super) fn parameter_object(&mut self, ty: Type, value: &Value, span: Span) -> Result<TemplateArgument> {
        let mut is_internal = false;
        let Some(value) = self.canonical(value, &mut is_internal) else {
            fail!(self, span, "a template argument cannot point to a string literal or a temporary");
        };
        let key = (ty, Arc::new(value));
        let variable = self.instances.parameter_objects.get(&key).copied().unwrap_or_else(|| {
            let variable = self.add_constant("template_argument", ty, key.1.clone());
            let properties = &mut self.program[variable].properties;
            *properties |= VariableProperties::PARAMETER_OBJECT | VariableProperties::INLINE;
            properties.set(VariableProperties::INTERNAL, is_internal);
            self.instances.parameter_objects.insert(key, variable);
            variable
        });
        Ok(TemplateArgument::Address { ty, target: Addressed::Variable(variable) })
    }

    /// The one form that equal values have: what is zero is `Zero`, and an array lists all but its last zeros.
    fn canonical(&self, value: &Value, is_internal: &mut bool) -> Option<Value> {
        let mut all =
            |values: &[Value]| values.iter().map(|it| self.canonical(it, is_internal)).collect::<Option<Vec<_>>>();
        Some(match value {
            Value::Union(field, member) if self.program[*field].index > 0 || !member.is_zero() => {
                Value::Union(*field, Box::new(self.canonical(member, is_internal)?))
            }
            _ if value.is_zero() => Value::Zero,
            Value::Record { bases, fields } => Value::Record { bases: all(bases)?, fields: all(fields)? },
            Value::Array { elements, filler } => {
                let (mut elements, filler) = (all(elements)?, self.canonical(filler, is_internal)?);
                while elements.pop_if(|last| *last == filler).is_some() {}
                Value::Array { elements, filler: Box::new(filler) }
            }
            Value::Pointer(Pointer { target: Target::String(..) | Target::TypeInfo(_), .. }) => return None,
            Value::Pointer(Pointer { target: Target::Variable(variable), .. }) => {
                let target = &self.program[*variable];
                *is_internal |= target.is(VariableProperties::INTERNAL);
                target.extended_by.is_none().then(|| value.clone())?
            }
            _ => value.clone(),
        })
    }
}
