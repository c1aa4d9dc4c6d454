//! Template arguments of class, floating and 128-bit type, which are written as the lists that would initialise them.

use glassc_frontend::program::*;

use super::Mangler;

impl Mangler<'_> {
    pub(super) fn parameter_object(&mut self, object: VariableId) {
        let variable = &self.program[object];
        let is_class = self.program.types.class(variable.ty).is_some();
        self.mark_if(is_class, "X", "expression");
        self.value(variable.value.as_deref().unwrap_or(&Value::Zero), variable.ty);
        self.mark_if(is_class, "E", "end");
    }

    fn value(&mut self, value: &Value, ty: Type) {
        let (program, ty) = (self.program, ty.unqualified());
        let target = match (value, program.types.kind(ty)) {
            (_, TypeKind::Class(_) | TypeKind::Array { .. }) => return self.braced_value(value, ty),
            (&Value::Float(bits), _) => return self.float(ty, bits),
            (_, TypeKind::Float(_)) => return self.float(ty, 0),
            (&Value::Integer(number), _) => return self.integer(ty, number),
            (&Value::Pointer(Pointer { target: Target::Variable(variable), offset }), _) if offset != 0 => {
                self.mark("adso", "address of a subobject");
                self.ty(program.types.pointee(ty).or(program.types.referent(ty)).unwrap_or(ty));
                self.mark("L_Z", "the entity");
                self.variable_name(variable);
                self.end();
                self.mark("", "at this offset");
                self.number(offset.into());
                return self.end();
            }
            (&Value::Pointer(Pointer { target: Target::Variable(variable), .. }), _) => Addressed::Variable(variable),
            (
                &Value::Pointer(Pointer { target: Target::Function(function), .. })
                | &Value::MethodPointer { function, .. },
                _,
            ) => Addressed::Function(function),
            (&Value::FieldPointer { field, .. }, _) => Addressed::Field(field),
            _ => return self.literal(ty, |mangler| mangler.push("0")),
        };
        self.address(ty, target);
    }

    fn braced_value(&mut self, value: &Value, ty: Type) {
        self.mark("tl", "braced list of type");
        self.ty(ty);
        if let Value::Union(field, _) = value {
            self.mark("di", "for the member");
            self.simple_name(FunctionName::Identifier(self.program[*field].name), 0);
        }
        self.program.listed_parts(value, ty).into_iter().for_each(|(part, ty)| self.value(part, ty));
        self.end();
    }
}
