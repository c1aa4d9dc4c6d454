//! The names of entities, with their scopes and template arguments [ABI 5.1.2 to 5.1.8].

use cranelift_entity::EntityRef;
use glassc_frontend::name::Name;
use glassc_frontend::program::{
    ClassId, Closure, EnumId, FieldId, FunctionId, FunctionName, FunctionProperties, Instance, NamespaceId, Owner,
    Program, Signature, TemplateArgument, TemplateId, Type, VariableId, VariableProperties,
};

use super::{Mangler, PieceKind, Role, Substitutable, Variant, tags};

const GLOBAL: Owner = Owner::Namespace(NamespaceId::GLOBAL);

/// The name of `main` or of a C function, which is not mangled.
pub(super) fn plain_name(program: &Program, id: FunctionId) -> Option<Name> {
    let function = &program[id];
    let FunctionName::Identifier(name) = function.name else { return None };
    (function.is(FunctionProperties::EXTERN_C) || (name == Name::MAIN && function.owner == GLOBAL)).then_some(name)
}

/// Whether a variable goes by its bare name, as in C.
pub(super) fn is_plain_global(program: &Program, id: VariableId) -> bool {
    let variable = &program[id];
    variable.owner == GLOBAL
        && variable.name != Name::EMPTY
        && variable.instance.is_none()
        && !variable.is(VariableProperties::INTERNAL)
        && program.sources.module_unit(variable.span).is_none()
        && tags::of_variable(program, id).is_empty()
}

fn positions(arguments: &[TemplateArgument], is_sought: impl Fn(TemplateArgument) -> bool) -> u64 {
    arguments.iter().zip(0..u64::BITS).filter(|&(&argument, _)| is_sought(argument)).map(|(_, index)| 1 << index).sum()
}

#[derive(Clone, Copy)]
pub(super) enum Entity {
    Class(ClassId),
    Enum(EnumId),
    /// A constructor or destructor has no variant as the scope of a local entity.
    Function(FunctionId, Option<Variant>),
    Variable(VariableId),
    Field(FieldId),
    Template(TemplateId),
}

impl<'a> Mangler<'a> {
    /// A function's name and type.
    pub(super) fn encoding(&mut self, id: FunctionId, variant: Option<Variant>) {
        if let Some(name) = plain_name(self.program, id) {
            return self.identifier(name);
        }
        let function = &self.program[id];
        let signature = self.declared_signature(id);
        let outer = std::mem::take(&mut self.depth);
        let outer_template = std::mem::replace(&mut self.template, function.instance.map(|it| it.template));
        self.as_role(Role::Name, |it| it.name(Entity::Function(id, variant)));
        let arguments = function.instance.map_or(&[][..], |instance| &self.program.types[instance.arguments]);
        let outer_parameters = self.enter_parameters(arguments);
        if let Some(closure) = self.closure_of_deducing_invoker(id, signature) {
            self.as_role(Role::Result, |it| it.invoker_result(closure, signature, arguments.len()));
        } else if function.instance.is_some() && tags::declares_result(function.name) {
            self.as_role(Role::Result, |it| it.ty(signature.result));
        }
        self.parameters(signature);
        self.as_role(Role::Constraint, |it| it.trailing_constraint(id));
        (self.depth, self.template, (self.packs, self.templates)) = (outer, outer_template, outer_parameters);
    }

    /// Notes the kinds of the template parameters that have these arguments, and gives those that were noted before.
    pub(super) fn enter_parameters(&mut self, arguments: &[TemplateArgument]) -> (u64, u64) {
        let is_template = |argument| match argument {
            TemplateArgument::Pack(pack) => matches!(self.program.types[pack][..], [TemplateArgument::Template(_), ..]),
            single => matches!(single, TemplateArgument::Template(_)),
        };
        let templates = positions(arguments, is_template);
        let packs = positions(arguments, |argument| matches!(argument, TemplateArgument::Pack(_)));
        (std::mem::replace(&mut self.packs, packs), std::mem::replace(&mut self.templates, templates))
    }

    /// A template's instance has the signature of the template.
    fn declared_signature(&self, id: FunctionId) -> &'a Signature {
        let program = self.program;
        let pattern = program[id].pattern.filter(|_| program[id].instance.is_some());
        pattern.and_then(|pattern| program.types.signature(pattern)).unwrap_or(program.signature(id))
    }

    pub(super) fn variable_name(&mut self, variable: VariableId) {
        self.name(Entity::Variable(variable));
    }

    pub(super) fn name(&mut self, entity: Entity) {
        let local = self.local_scope(entity);
        if let Some((function, outermost)) = local {
            self.mark("Z", "local to");
            self.encoding(function, None);
            self.end();
            if let Some((_, index)) = self.default_argument(outermost) {
                self.mark("d", "in a default argument");
                self.index(self.program.signature(function).parameters.len() as u32 - 1 - index);
            }
        }
        let is_nested =
            self.is_nested(self.owner(entity)) || self.closure(entity).is_some_and(|it| it.initialized_name.is_some());
        self.mark_if(is_nested, "N", "nested name");
        if let Entity::Function(function, _) = entity {
            self.mark_if(self.program[function].is(FunctionProperties::EXPLICIT_OBJECT), "H", "explicit object");
            let signature = self.program.signature(function);
            self.qualifiers(signature.qualifiers);
            self.ref_qualifier(signature.ref_qualifier);
        }
        self.components(entity);
        self.mark_if(is_nested, "E", "end");
        if let Some(discriminator) = local.and_then(|(_, outermost)| self.namesakes(outermost).checked_sub(1)) {
            self.mark(if discriminator < 10 { "_" } else { "__" }, "tells namesakes apart");
            self.number(discriminator.into());
            self.push(if discriminator < 10 { "" } else { "_" });
        }
    }

    /// Whether a name in this scope stands between `N` and `E`.
    pub(super) fn is_nested(&self, owner: Owner) -> bool {
        owner != GLOBAL && !self.is_std(owner) && !matches!(owner, Owner::Function(_))
    }

    fn is_std(&self, owner: Owner) -> bool {
        let Owner::Namespace(id) = owner else { return false };
        self.program[id].name == Name::STD && self.program[id].parent == Some(NamespaceId::GLOBAL)
    }

    fn owner(&self, entity: Entity) -> Owner {
        match entity {
            Entity::Class(id) => {
                self.default_argument(entity).map_or(self.program[id].owner, |(function, _)| Owner::Function(function))
            }
            Entity::Enum(id) => self.program[id].owner,
            Entity::Function(id, _) => self.befriender(id).map_or(self.program[id].owner, Owner::Class),
            Entity::Variable(id) => self.program[id].owner,
            Entity::Field(id) => Owner::Class(self.program[id].class),
            Entity::Template(id) => self.program[id].owner,
        }
    }

    fn instance(&self, entity: Entity) -> Option<Instance> {
        match entity {
            Entity::Class(id) => self.program[id].instance,
            Entity::Function(id, _) => self.program[id].instance,
            Entity::Variable(id) => self.program[id].instance,
            Entity::Enum(_) | Entity::Field(_) | Entity::Template(_) => None,
        }
    }

    fn closure(&self, entity: Entity) -> Option<Closure> {
        let Entity::Class(class) = entity else { return None };
        self.program[class].closure
    }

    fn default_argument(&self, entity: Entity) -> Option<(FunctionId, u32)> {
        self.closure(entity)?.default_argument
    }

    /// The function around an entity, and the entity or enclosing class that stands directly in it [ABI 5.1.6].
    fn local_scope(&self, entity: Entity) -> Option<(FunctionId, Entity)> {
        match self.owner(entity) {
            Owner::Namespace(_) => None,
            Owner::Class(class) => self.local_scope(Entity::Class(class)),
            Owner::Function(function) => Some((function, entity)),
        }
    }

    /// How many earlier entities of a function have the same name. What has no name carries its number itself.
    fn namesakes(&self, entity: Entity) -> u32 {
        let program = self.program;
        let (name, discriminator) = match entity {
            Entity::Class(id) => (program[id].name, program[id].discriminator),
            Entity::Enum(id) => (program[id].name, program[id].discriminator),
            Entity::Variable(id) => (program[id].name, program[id].discriminator),
            Entity::Function(..) | Entity::Field(_) | Entity::Template(_) => (Name::EMPTY, 0),
        };
        if name == Name::EMPTY { 0 } else { discriminator }
    }

    /// The scopes, the name and the template arguments.
    fn components(&mut self, entity: Entity) {
        match self.instance(entity) {
            Some(instance) => {
                self.template_prefix(instance.template, entity);
                match entity {
                    Entity::Function(id, _) if let Some(constraints) = self.program.constraints.get(&id) => {
                        self.constrained_arguments(instance, constraints);
                    }
                    _ => self.template_arguments(instance.arguments),
                }
            }
            None => self.qualified_name(entity),
        }
    }

    fn qualified_name(&mut self, entity: Entity) {
        match self.closure(entity) {
            Some(Closure { variable: Some(variable), .. }) if self.program[variable].instance.is_some() => {
                self.substitute_or(Substitutable::Variable(variable), |it| it.components(Entity::Variable(variable)));
            }
            Some(Closure { variable: Some(variable), .. }) => {
                self.components(Entity::Variable(variable));
                self.mark("M", "in its initialiser");
            }
            Some(Closure { initialized_name: Some(field), .. }) => {
                self.prefix(self.owner(entity));
                self.identifier(field);
                self.mark("M", "in its initialiser");
            }
            _ => self.prefix(self.owner(entity)),
        }
        self.attachment(entity);
        self.unqualified_name(entity);
    }

    /// The named module to which a member of a namespace belongs [ABI 5.1.2].
    fn attachment(&mut self, entity: Entity) {
        let program = self.program;
        let span = match (
            self.instance(entity).map_or(entity, |instance| Entity::Template(instance.template)),
            self.owner(entity),
        ) {
            (_, Owner::Class(_) | Owner::Function(_)) | (Entity::Field(_), _) => return,
            (Entity::Function(id, _), _) if program[id].name.is_allocation() => return,
            (Entity::Class(id), _) => program[id].span,
            (Entity::Enum(id), _) => program[id].span,
            (Entity::Function(id, _), _) => program[id].span,
            (Entity::Variable(id), _) => program[id].span,
            (Entity::Template(id), _) => program[id].span,
        };
        for part in program.sources.module_unit(span).into_iter().flat_map(|unit| unit.module.split('.')) {
            self.mark("W", "in the module");
            self.source_name(part);
        }
    }

    /// A template, named by itself or by one of its instances.
    pub(super) fn template_prefix(&mut self, template: TemplateId, named_by: Entity) {
        match self.abbreviated_template(template) {
            Some((code, meaning)) => self.code(PieceKind::Name, code, meaning),
            None => self.substitute_or(Substitutable::Template(template), |mangler| mangler.qualified_name(named_by)),
        }
    }

    pub(super) fn template_name(&mut self, template: TemplateId) {
        match self.abbreviated_template(template) {
            Some((code, meaning)) => self.code(PieceKind::Name, code, meaning),
            None => self.substitute_or(Substitutable::Template(template), |it| it.name(Entity::Template(template))),
        }
    }

    pub(super) fn prefix(&mut self, owner: Owner) {
        match owner {
            GLOBAL | Owner::Function(_) => {}
            _ if self.is_std(owner) => self.code(PieceKind::Name, "St", "std::"),
            Owner::Namespace(id) => self.substitute_or(Substitutable::Namespace(id), |mangler| {
                let namespace = &mangler.program[id];
                mangler.prefix(namespace.parent.map_or(GLOBAL, Owner::Namespace));
                match namespace.name {
                    Name::EMPTY => mangler.source_name("_GLOBAL__N_1"),
                    name => mangler.identifier(name),
                }
            }),
            Owner::Class(class) => self.class_or(class, |mangler| mangler.components(Entity::Class(class))),
        }
    }

    /// Writes a class's abbreviation or substitution if it has one.
    pub(super) fn class_or(&mut self, class: ClassId, write: impl FnOnce(&mut Self)) {
        match self.abbreviated_class(class) {
            Some(code) => {
                self.begin(PieceKind::Name, |mangler| mangler.program.class_text(class));
                self.push(code);
            }
            None => self.substitute_or(Substitutable::Type(self.program[class].ty), write),
        }
    }

    fn std_template_name(&self, template: TemplateId) -> Option<&'a str> {
        let template = &self.program[template];
        let FunctionName::Identifier(name) = template.name else { return None };
        self.is_std(template.owner).then(|| self.program.names.text(name))
    }

    fn abbreviated_template(&self, template: TemplateId) -> Option<(&'static str, &'static str)> {
        match self.std_template_name(template)? {
            "allocator" => Some(("Sa", "std::allocator")),
            "basic_string" => Some(("Sb", "std::basic_string")),
            _ => None,
        }
    }

    fn abbreviated_class(&self, class: ClassId) -> Option<&'static str> {
        const CHAR: TemplateArgument = TemplateArgument::Type(Type::CHAR);
        let program = self.program;
        let instance = program[class].instance?;
        let (abbreviation, policies): (_, &[_]) = match self.std_template_name(instance.template)? {
            "basic_string" => ("Ss", &["char_traits", "allocator"]),
            "basic_istream" => ("Si", &["char_traits"]),
            "basic_ostream" => ("So", &["char_traits"]),
            "basic_iostream" => ("Sd", &["char_traits"]),
            _ => return None,
        };
        let policy_for_char = |&argument: &TemplateArgument| {
            let TemplateArgument::Type(ty) = argument else { return None };
            let policy = program[program.types.class(ty)?].instance?;
            self.std_template_name(policy.template).filter(|_| *program.types[policy.arguments] == [CHAR])
        };
        let [CHAR, rest @ ..] = &*program.types[instance.arguments] else { return None };
        rest.iter().map(policy_for_char).eq(policies.iter().copied().map(Some)).then_some(abbreviation)
    }

    fn unqualified_name(&mut self, entity: Entity) {
        let program = self.program;
        match entity {
            Entity::Class(id) => self.class_name(id),
            Entity::Enum(id) => self.type_name(program[id].name, program[id].owner, program[id].discriminator),
            Entity::Function(id, variant) => self.function_name(id, variant),
            Entity::Variable(id) => self.own_variable_name(id),
            Entity::Field(id) => self.identifier(program[id].name),
            Entity::Template(id) => self.simple_name(program[id].name, 2),
        }
    }

    fn class_name(&mut self, id: ClassId) {
        let class = &self.program[id];
        let Some(closure) = class.closure else {
            self.type_name(class.name, class.owner, class.discriminator);
            return self.tags(&class.abi_tags);
        };
        self.mark("Ul", "lambda taking");
        if let Some(signature) = self.program.types.signature(closure.signature) {
            let packs = self.expanded_parameters(signature);
            let outer = (std::mem::replace(&mut self.packs, packs), self.template.take());
            self.parameters(signature);
            (self.packs, self.template) = outer;
        }
        self.end();
        self.mark("", "tells lambdas apart");
        self.index(class.discriminator);
    }

    fn type_name(&mut self, name: Name, owner: Owner, discriminator: u32) {
        if name != Name::EMPTY {
            self.identifier(name);
        } else if let Owner::Namespace(_) = owner {
            self.source_name(&format!("._anon_{discriminator}"));
        } else {
            self.code(PieceKind::Name, "Ut", "unnamed type");
            self.index(discriminator);
        }
    }

    fn own_variable_name(&mut self, id: VariableId) {
        let variable = &self.program[id];
        if variable.is(VariableProperties::INTERNAL) && matches!(variable.owner, Owner::Namespace(_)) {
            self.mark_if(variable.instance.is_none(), "L", "internal");
        }
        match variable.name {
            Name::EMPTY => self.source_name(&format!("._unnamed_{}", id.index())),
            name => self.identifier(name),
        }
        self.tags(&tags::of_variable(self.program, id));
    }

    fn function_name(&mut self, id: FunctionId, variant: Option<Variant>) {
        let function = &self.program[id];
        let signature = self.declared_signature(id);
        self.mark_if(self.befriender(id).is_some(), "F", "friend of that class");
        let (digit, purpose) = match variant {
            Some(Variant::Deleting) => ("0", ", then delete"),
            Some(Variant::Complete) => ("1", ", complete object"),
            Some(Variant::Base) => ("2", ", as a base"),
            None => ("4", ""),
        };
        match function.name {
            FunctionName::Constructor => {
                let (code, origin) = if function.inherited_from.is_some() { ("CI", "inherited ") } else { ("C", "") };
                self.begin(PieceKind::Name, |_| format!("{origin}constructor{purpose}"));
                self.text.extend([code, digit]);
                function.inherited_from.into_iter().for_each(|base| self.ty(self.program[base].ty));
            }
            FunctionName::Destructor => {
                self.begin(PieceKind::Name, |_| format!("destructor{purpose}"));
                self.text.extend(["D", digit]);
            }
            FunctionName::Conversion(_) if function.instance.is_some() => {
                self.simple_name(FunctionName::Conversion(signature.result), 1);
            }
            name => {
                let is_static = function.is(FunctionProperties::STATIC) && function.class().is_none();
                let is_marked = is_static && function.instance.is_none() && matches!(name, FunctionName::Identifier(_));
                self.mark_if(is_marked, "L", "internal");
                self.simple_name(name, signature.parameters.len() + usize::from(function.this_class().is_some()));
            }
        }
        self.tags(&tags::of_function(self.program, id));
    }

    /// An identifier or an operator.
    pub(super) fn simple_name(&mut self, name: FunctionName, operand_count: usize) {
        match name {
            FunctionName::Identifier(name) => self.identifier(name),
            FunctionName::Operator(operator) => self.operator(operator, operand_count),
            FunctionName::Conversion(ty) => {
                self.code(PieceKind::Name, "cv", "conversion to");
                self.ty(ty);
            }
            FunctionName::Literal(suffix) => {
                self.code(PieceKind::Name, "li", "literal operator");
                self.identifier(suffix);
            }
            FunctionName::Constructor => self.code(PieceKind::Name, "C4", "constructor"),
            FunctionName::Destructor => self.code(PieceKind::Name, "D4", "destructor"),
        }
    }

    fn tags(&mut self, tags: &[Name]) {
        let mut texts: Vec<_> = tags.iter().map(|&tag| self.program.names.text(tag)).collect();
        texts.sort_unstable();
        texts.dedup();
        for text in texts {
            self.mark("B", "ABI tag");
            self.source_name(text);
        }
    }
}
