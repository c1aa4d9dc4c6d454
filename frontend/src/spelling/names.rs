//! Qualified names and template arguments.

use super::{LENGTH_LIMIT, Speller};
use crate::name::Name;
use crate::operator::Operator;
use crate::program::{
    Addressed, Arguments, ClassId, ClassKey, EnumId, FunctionId, FunctionName, Instance, IntegerKind, NamespaceId,
    Owner, Pointer, PublicName, Target, TemplateArgument, TemplateId, Type, TypeKind, Value, VariableId,
};

impl<'a> Speller<'a> {
    pub(super) fn owner(&mut self, owner: Owner) {
        match owner {
            Owner::Namespace(id) => self.namespace(id),
            Owner::Class(class) => self.class(class),
            Owner::Function(function) => self.function(function),
        }
    }

    /// The owner and `::`, unless the owner goes without saying.
    pub(super) fn qualifier(&mut self, owner: Owner) {
        if self.here == Some(owner) {
            return;
        }
        let start = self.text.len();
        self.owner(owner);
        self.push(if self.text.len() > start { "::" } else { "" });
    }

    fn namespace(&mut self, id: NamespaceId) {
        let namespace = &self.program[id];
        let Some(parent) = namespace.parent else { return };
        if namespace.is_inline && !self.is_literal {
            return self.namespace(parent);
        }
        self.qualifier(Owner::Namespace(parent));
        self.name_or(namespace.name, if self.is_for_debugger { "(anonymous namespace)" } else { "{anonymous}" });
    }

    fn name_or(&mut self, name: Name, otherwise: &str) {
        if name == Name::EMPTY { self.push(otherwise) } else { self.name(name) }
    }

    pub(super) fn class(&mut self, id: ClassId) {
        let class = &self.program[id];
        if let Some(alias) = self.library_alias(id) {
            return self.text.extend(["std::", alias]);
        }
        let public = match self.program.public_names.get(&id).filter(|_| !self.is_literal) {
            Some(&PublicName::Member(owner, name)) => Some((Owner::Class(owner), name)),
            Some(&PublicName::Alias(name)) => Some((class.owner, name)),
            Some(PublicName::BaseOf(_)) | None => None,
        };
        if let Some((owner, name)) = public {
            self.qualifier(owner);
            return self.name(name);
        }
        self.qualifier(class.owner);
        if let Some(signature) = class.closure.and_then(|closure| self.program.types.signature(closure.signature)) {
            let names = std::mem::take(&mut self.parameter_names);
            self.push("<lambda");
            self.parameters(signature);
            self.parameter_names = names;
            return self.push(">");
        }
        let unnamed = match class.key {
            ClassKey::Class => "<unnamed class>",
            ClassKey::Struct => "<unnamed struct>",
            ClassKey::Union => "<unnamed union>",
        };
        self.name_or(class.name, unnamed);
        match (
            class.instance,
            self.program.named_arguments.get(&id).filter(|_| self.is_literal && !self.is_for_debugger),
        ) {
            (Some(instance), Some(&count)) => {
                let shown = self.program.written_arguments(instance);
                self.arguments(&shown[..shown.len().min(count)]);
            }
            (instance, _) => self.instance(instance),
        }
    }

    /// `string` for `basic_string<char>`, and so for the streams.
    fn library_alias(&self, id: ClassId) -> Option<&'a str> {
        let program = self.program;
        let class = &program[id];
        let alias = program.names.text(class.name).strip_prefix("basic_")?;
        let instance = class.instance.filter(|_| class.span.is_system() && !self.is_literal)?;
        (program.written_arguments(instance) == [TemplateArgument::Type(Type::CHAR)]).then_some(alias)
    }

    pub(super) fn enumeration(&mut self, id: EnumId) {
        self.qualifier(self.program[id].owner);
        self.name_or(self.program[id].name, "<unnamed enum>");
    }

    pub(super) fn template(&mut self, id: TemplateId) {
        self.qualifier(self.program[id].owner);
        self.unqualified_name(self.program[id].name, None);
    }

    pub(super) fn variable(&mut self, id: VariableId) {
        let variable = &self.program[id];
        if !matches!(variable.owner, Owner::Function(_)) {
            self.qualifier(variable.owner);
        }
        self.name_or(variable.name, "<unnamed>");
        self.instance(variable.instance);
    }

    pub(super) fn function(&mut self, id: FunctionId) {
        if let Some(closure) = self.closure_called_by(id) {
            return self.class(closure);
        }
        let signature = self.program.signature(id);
        self.function_name(id);
        self.parameters(signature);
        self.function_qualifiers(signature);
    }

    /// The class of the lambda whose body this function is.
    fn closure_called_by(&self, id: FunctionId) -> Option<ClassId> {
        let function = &self.program[id];
        let is_call = function.name == FunctionName::Operator(Operator::Call);
        function.class().filter(|&class| is_call && self.program[class].closure.is_some())
    }

    pub(super) fn function_name(&mut self, id: FunctionId) {
        let function = &self.program[id];
        self.qualifier(function.owner);
        self.unqualified_name(function.name, function.class());
        if function.instance.is_some() && self.text.ends_with('<') {
            self.push(" ");
        }
        self.instance(function.instance);
    }

    pub(super) fn unqualified_name(&mut self, name: FunctionName, class: Option<ClassId>) {
        let class_name = class.map_or(Name::EMPTY, |class| self.program[class].name);
        match name {
            FunctionName::Identifier(name) => self.name(name),
            FunctionName::Operator(operator) => {
                self.push(if operator.is_allocation() { "operator " } else { "operator" });
                let text = operator.text();
                self.push(&if self.is_literal && operator.is_allocation() {
                    text.replace('[', " [")
                } else {
                    text.into()
                });
            }
            FunctionName::Conversion(ty) => {
                self.push("operator ");
                self.ty(ty);
            }
            FunctionName::Constructor => self.name_or(class_name, "<constructor>"),
            FunctionName::Destructor => {
                self.push(if class_name == Name::EMPTY { "" } else { "~" });
                self.name_or(class_name, "<destructor>");
            }
            FunctionName::Literal(suffix) => {
                self.push("operator\"\"");
                self.name(suffix);
            }
        }
    }

    pub(super) fn instance(&mut self, instance: Option<Instance>) {
        if let Some(Instance { template, arguments }) = instance {
            self.arguments_of(template, arguments);
        }
    }

    pub(super) fn arguments_of(&mut self, template: TemplateId, arguments: Arguments) {
        match self.is_for_debugger {
            true => self.arguments(&self.program.types[arguments]),
            false => self.arguments(self.program.written_arguments(Instance { template, arguments })),
        }
    }

    pub(super) fn arguments(&mut self, arguments: &[TemplateArgument]) {
        if self.text.len() > LENGTH_LIMIT {
            return self.push("<...>");
        }
        self.push("<");
        self.flat_arguments(arguments);
        self.push(if self.is_literal && self.text.ends_with('>') { " >" } else { ">" });
    }

    pub(super) fn flat_arguments(&mut self, arguments: &[TemplateArgument]) {
        let empty = TemplateArgument::Pack(Arguments::EMPTY);
        let shown: Vec<_> = arguments.iter().copied().filter(|&it| it != empty).collect();
        self.list(", ", shown, Self::argument);
    }

    pub(super) fn argument(&mut self, argument: TemplateArgument) {
        match argument {
            TemplateArgument::Type(ty) => self.ty(ty),
            TemplateArgument::Integer { ty, value } => self.integer(ty, value),
            TemplateArgument::Null(ty) => {
                self.push(if ty == Type::NULLPTR || !self.is_literal { "nullptr" } else { "0" })
            }
            TemplateArgument::Address { ty, .. } if let Some(object) = self.program.parameter_object(argument) => {
                self.value(self.program[object].value.as_deref().unwrap_or(&Value::Zero), ty)
            }
            TemplateArgument::Address { ty, target } => self.address(ty, target),
            TemplateArgument::Template(template) => self.template(template),
            TemplateArgument::Pack(pack) => self.flat_arguments(&self.program.types[pack]),
            TemplateArgument::Symbolic(symbolic) => self.symbolic(symbolic),
        }
    }

    fn value(&mut self, value: &Value, ty: Type) {
        let program = self.program;
        match (value, program.types.kind(ty)) {
            (_, kind @ (TypeKind::Class(_) | TypeKind::Array { .. })) => {
                if let TypeKind::Class(_) = kind {
                    self.ty(ty.unqualified());
                }
                self.push("{");
                self.list(", ", program.listed_parts(value, ty), |this, (part, ty)| this.value(part, ty));
                self.push("}");
            }
            (&Value::Float(bits), TypeKind::Float(kind)) => self.push(&crate::constant::float_text(kind, bits)),
            (&Value::Integer(number), TypeKind::Integer(IntegerKind::UnsignedInt128)) => {
                self.push(&(number as u128).to_string())
            }
            (&Value::Integer(number), TypeKind::Integer(IntegerKind::Int128)) => self.push(&number.to_string()),
            (&Value::Integer(number), _) => self.integer(ty, number as i64),
            (&Value::Pointer(Pointer { target: Target::Variable(variable), .. }), _) => {
                self.address(ty, Addressed::Variable(variable))
            }
            (
                &Value::Pointer(Pointer { target: Target::Function(function), .. })
                | &Value::MethodPointer { function, .. },
                _,
            ) => self.address(ty, Addressed::Function(function)),
            (&Value::FieldPointer { field, .. }, _) => self.address(ty, Addressed::Field(field)),
            _ => self.push("0"),
        }
    }

    fn integer(&mut self, ty: Type, bits: i64) {
        let program = self.program;
        let value = program.integer_kind(ty).map_or(bits.into(), |kind| kind.wrap(bits.into()));
        match program.types.kind(ty) {
            TypeKind::Enum(id) if self.is_for_debugger => {
                self.push("(");
                self.enumeration(id);
                self.push(&format!("){value}"));
            }
            TypeKind::Enum(id) => match program[id].enumerators.iter().find(|&&(_, known)| known == value) {
                Some(&(name, _)) if program[id].is_scoped => {
                    self.push(&format!("{}::{}", program.type_text(ty), program.names.text(name)))
                }
                Some(&(name, _)) => {
                    self.qualifier(program[id].owner);
                    self.name(name);
                }
                None => self.push(&format!("({}){value}", program.type_text(ty))),
            },
            _ if ty.unqualified() == Type::BOOL => self.push(if value == 0 { "false" } else { "true" }),
            _ if ty.unqualified() == Type::CHAR => self.push(&format!("'{}'", (value as u8).escape_ascii())),
            _ => self.push(&value.to_string()),
        }
    }

    fn address(&mut self, ty: Type, target: Addressed) {
        let program = self.program;
        match target {
            Addressed::Variable(variable) if program.types.is_reference(ty) => self.variable(variable),
            Addressed::Variable(variable) => {
                self.push(if self.is_literal { "(& " } else { "&" });
                self.variable(variable);
                self.push(if self.is_literal { ")" } else { "" });
            }
            Addressed::Function(function) => {
                self.push(if program[function].this_class().is_some() { "&" } else { "" });
                self.function_name(function);
            }
            Addressed::Field(field) => {
                self.push("&");
                self.qualifier(Owner::Class(program[field].class));
                self.name(program[field].name);
            }
        }
    }

    /// A generic lambda's parameters have no names.
    pub(super) fn template_parameter(&mut self, index: u32) {
        let name = self.parameter_names.get(index as usize).copied().unwrap_or_default();
        self.name_or(name, &format!("auto:{}", index + 1));
    }
}
