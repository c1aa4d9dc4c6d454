//! `__PRETTY_FUNCTION__`: a function as its template declares it, then what each parameter stands for.
//!
//! A member of a class template keeps no dependent signature, so there a type that equals one of the class's
//! arguments is spelled as that parameter, unless it was written as a fundamental type.

use super::Speller;
use crate::name::Name;
use crate::program::{
    FunctionId, FunctionName, FunctionProperties, Instance, Instantiation, Owner, TemplateArgument, TemplateId, Type,
};

impl Speller<'_> {
    pub(super) fn pretty_function(&mut self, id: FunctionId) {
        let program = self.program;
        let function = &program[id];
        self.is_literal = true;
        let enclosing = self.enclosing_instances(function.owner);
        self.stand_ins = enclosing.iter().flat_map(|&instance| self.bindings(instance)).collect();
        self.parameter_names = function.instance.map_or(&[], |instance| &program[instance.template].parameter_names);
        if let Some(closure) = self.closure_called_by(id) {
            self.class(closure);
            self.push(if self.is_const_member(id) { "" } else { " mutable" });
        } else {
            self.declared_function(id);
        }
        self.stand_ins.clear();
        self.uses_aliases = false;
        let own = function.instance.into_iter().chain(enclosing);
        let bindings: Vec<_> =
            own.flat_map(|it| self.bindings(it).enumerate().zip(std::iter::repeat(it.template))).collect();
        if !bindings.is_empty() {
            self.push(" [with ");
            self.list("; ", bindings, |speller, ((index, (argument, name)), template)| {
                speller.binding(template, index, name, argument)
            });
            self.push("]");
        }
    }

    /// The instantiated templates around an entity, the innermost first.
    fn enclosing_instances(&self, mut owner: Owner) -> Vec<Instance> {
        let mut instances = Vec::new();
        loop {
            let (instance, instantiation, outer) = match owner {
                Owner::Namespace(_) => return instances,
                Owner::Class(id) => (self.program[id].instance, self.program[id].instantiation, self.program[id].owner),
                Owner::Function(id) => {
                    (self.program[id].instance, self.program[id].instantiation, self.program[id].owner)
                }
            };
            instances.extend(instance.filter(|_| instantiation != Instantiation::None));
            owner = outer;
        }
    }

    fn bindings(&self, instance: Instance) -> std::vec::IntoIter<(TemplateArgument, Name)> {
        let names =
            self.program[instance.template].parameter_names.iter().copied().chain(std::iter::repeat(Name::EMPTY));
        self.program.types[instance.arguments].iter().copied().zip(names).collect::<Vec<_>>().into_iter()
    }

    fn declared_function(&mut self, id: FunctionId) {
        let program = self.program;
        let function = &program[id];
        let signature =
            function.pattern.and_then(|pattern| program.types.signature(pattern)).unwrap_or(program.signature(id));
        let is_static = function.class().is_some() && function.is(FunctionProperties::STATIC);
        let is_virtual = function.is(FunctionProperties::VIRTUAL) && self.stand_ins.is_empty();
        self.push(if is_static {
            "static "
        } else if is_virtual {
            "virtual "
        } else {
            ""
        });
        self.push(if function.is(FunctionProperties::CONSTEXPR) { "constexpr " } else { "" });
        let stand_ins = self.stand_ins.clone();
        let choose_stand_ins = |speller: &mut Self, position: usize| {
            let is_fundamental = position < u32::BITS as usize && function.fundamental_types >> position & 1 == 1;
            speller.stand_ins = if is_fundamental { Vec::new() } else { stand_ins.clone() };
        };
        let declarator = |speller: &mut Self| {
            speller.stand_ins = stand_ins.clone();
            speller.template_qualifier(function.owner);
            let name = match function.name {
                FunctionName::Conversion(_) => FunctionName::Conversion(signature.result),
                name => name,
            };
            speller.unqualified_name(name, function.class());
            speller.parameters_with(signature, |speller, index| choose_stand_ins(speller, index + 1));
            speller.function_qualifiers(signature);
            choose_stand_ins(speller, 0);
        };
        choose_stand_ins(self, 0);
        match function.name {
            FunctionName::Constructor | FunctionName::Destructor | FunctionName::Conversion(_) => declarator(self),
            _ => self.declaration(signature.result, declarator),
        }
    }

    /// `Pair<A, B>::`, by position, so that equal arguments keep their own parameters.
    fn template_qualifier(&mut self, owner: Owner) {
        let program = self.program;
        match owner {
            Owner::Class(id) if program[id].instantiation != Instantiation::None && program[id].closure.is_none() => {
                self.template_qualifier(program[id].owner);
                self.name(program[id].name);
                if let Some(instance) = program[id].instance {
                    self.push("<");
                    self.list(", ", program[instance.template].parameter_names.iter().copied(), Self::name);
                    self.push(">");
                }
                self.push("::");
            }
            _ => self.qualifier(owner),
        }
    }

    /// `T = int`, `int N = 3` or `Rest = {int, char}`.
    fn binding(&mut self, template: TemplateId, index: usize, name: Name, argument: TemplateArgument) {
        let pack = if let TemplateArgument::Pack(pack) = argument { Some(&self.program.types[pack][..]) } else { None };
        let template = &self.program[template];
        self.parameter_names = &template.parameter_names;
        let declared = template.value_types.get(index).copied().flatten();
        let value_type = declared.or(value_type(pack.and_then(|pack| pack.first().copied()).unwrap_or(argument)));
        if let Some(ty) = value_type {
            self.before_name(ty);
            self.push(if pack.is_some() { " ..." } else { " " });
        }
        match name {
            Name::EMPTY if value_type.is_some() => self.push("<anonymous>"),
            Name::EMPTY => self.push(&format!("auto:{}", index + 1)),
            _ => self.name(name),
        }
        value_type.into_iter().for_each(|ty| self.after_name(ty));
        self.push(if pack.is_some() { " = {" } else { " = " });
        self.argument(argument);
        self.push(if pack.is_some() { "}" } else { "" });
    }

    pub(super) fn stand_in_name(&self, argument: TemplateArgument) -> Option<Name> {
        self.stand_ins.iter().find(|&&(known, _)| known == argument).map(|&(_, name)| name)
    }

    /// Writes the parameter that an argument is bound to, if there is one.
    pub(super) fn stand_in(&mut self, argument: TemplateArgument) -> bool {
        self.stand_in_name(argument).inspect(|&name| self.name(name)).is_some()
    }
}

fn value_type(argument: TemplateArgument) -> Option<Type> {
    match argument {
        TemplateArgument::Integer { ty, .. } | TemplateArgument::Null(ty) | TemplateArgument::Address { ty, .. } => {
            Some(ty)
        }
        _ => None,
    }
}
