//! Argument-dependent lookup [basic.lookup.argdep].

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;

use crate::sema::expr::operand::OverloadSet;
use crate::sema::prelude::*;
use crate::sema::template::arguments::Written;

#[derive(Default)]
struct Associated {
    namespaces: SmallVec<[NamespaceId; 4]>,
    classes: IndexSet<ClassId, FxBuildHasher>,
    /// The classes whose template arguments and bases have been added too.
    explored: IndexSet<ClassId, FxBuildHasher>,
}

impl Sema<'_> {
    pub(in crate::sema) fn add_associated_functions(
        &mut self,
        name: FunctionName,
        arguments: &[Operand],
        found: &mut Found,
    ) {
        let associated = self.associated_with(arguments);
        if !associated.namespaces.is_empty() {
            self.ask_for_name(name, Declared::ANYWHERE);
        }
        self.search_associated(name, &associated, found);
    }

    /// The candidates of an operator expression that are no members [over.match.oper].
    pub(in crate::sema) fn free_operators(
        &mut self,
        operator: Operator,
        operands: &[Operand],
        span: Span,
    ) -> Result<Found> {
        let value_type = |operand: &Operand| if let Operand::Value(value) = operand { Some(value.ty) } else { None };
        let types: SmallVec<[Type; 2]> = operands.iter().filter_map(value_type).collect();
        for &ty in &types {
            self.class_of(ty).into_iter().for_each(|class| self.try_complete(class, span));
        }
        self.ask_for_operator(operator, &types);
        let name = FunctionName::Operator(operator);
        let mut found = self.lookup_in(None, name, self.context.position, Filter::NonMembers, span)?;
        let associated = self.associated_with(operands);
        self.search_associated(name, &associated, &mut found);
        Ok(found)
    }

    fn associated_with(&mut self, arguments: &[Operand]) -> Associated {
        let mut associated = Associated::default();
        for argument in arguments {
            match argument {
                Operand::Value(value) => self.associate(value.ty, value.span, &mut associated),
                Operand::Overloads(set) => self.associate_overloads(set, &mut associated),
                Operand::List(..) | Operand::Designated(..) => {}
            }
        }
        associated
    }

    fn search_associated(&self, name: FunctionName, associated: &Associated, found: &mut Found) {
        let mut known: FxHashSet<Entity> = found.members.iter().map(|member| member.entity).collect();
        let mut add = |declared: Declared| found.members.extend(known.insert(declared.entity).then_some(declared));
        // Friends come first, since they are visible even if their namespace declares them only later.
        for &(friend_name, entity) in associated.classes.iter().flat_map(|&class| &self.classes[class].friend_functions)
        {
            if friend_name == name {
                add(Declared::new(entity, 0));
            }
        }
        for namespace in associated.namespaces.iter().flat_map(|&namespace| self.inline_set(namespace)) {
            let visible = |declared: &Declared| declared.entity.is_function() && declared.position != Declared::HIDDEN;
            let scope = self.scopes.of_namespace(namespace);
            // An instantiation also sees what its modules keep to themselves [module.context].
            for scope in self.hidden_parts(scope).filter(|_| self.context.point.is_some()).chain([scope]) {
                self.scopes[scope].get(name).filter(visible).for_each(&mut add);
            }
        }
    }

    fn associate(&mut self, ty: Type, span: Span, associated: &mut Associated) {
        match self.kind(ty) {
            TypeKind::Enum(id) => self.associate_owner(self.program[id].owner, associated),
            TypeKind::Class(class) if associated.explored.insert(class) => {
                self.try_complete(class, span);
                self.associate_owner(self.program[class].owner, associated);
                self.associate_with_bases(class, associated);
                if let Some(instance) = self.program[class].instance {
                    self.associate_arguments(instance.arguments, span, associated);
                }
            }
            _ => self.program.types.parts(ty).into_iter().for_each(|part| self.associate(part, span, associated)),
        }
    }

    /// What does not depend on a template's parameters counts in its signature too [basic.lookup.argdep].
    fn associate_overloads(&mut self, set: &OverloadSet, associated: &mut Associated) {
        for member in &set.found.members {
            match member.entity {
                Entity::Function(function) => self.associate(self.program[function].ty, set.span, associated),
                Entity::FunctionTemplate(template) if let Ok(pattern) = self.pattern(template) => {
                    self.associate(pattern.head.ty, set.span, associated)
                }
                _ => {}
            }
        }
        for written in set.arguments.iter().flatten() {
            match *written {
                Written::Resolved(argument) => self.associate_argument(argument, set.span, associated),
                Written::Injected(ty, _) => self.associate(ty, set.span, associated),
                Written::Value(_) | Written::Constant(..) => {}
            }
        }
    }

    fn associate_with_bases(&self, class: ClassId, associated: &mut Associated) {
        if associated.classes.insert(class) {
            self.associate_namespace(self.program[class].owner, associated);
            self.program[class].bases.iter().for_each(|base| self.associate_with_bases(base.class, associated));
        }
    }

    fn associate_arguments(&mut self, arguments: Arguments, span: Span, associated: &mut Associated) {
        for &argument in self.program.types[arguments].clone().iter() {
            self.associate_argument(argument, span, associated);
        }
    }

    fn associate_argument(&mut self, argument: TemplateArgument, span: Span, associated: &mut Associated) {
        match argument {
            TemplateArgument::Type(ty) => self.associate(ty, span, associated),
            TemplateArgument::Template(template) => self.associate_owner(self.program[template].owner, associated),
            TemplateArgument::Pack(pack) => self.associate_arguments(pack, span, associated),
            _ => {}
        }
    }

    fn associate_owner(&self, owner: Owner, associated: &mut Associated) {
        match owner {
            Owner::Class(class) => self.associate_with_bases(class, associated),
            Owner::Namespace(_) | Owner::Function(_) => self.associate_namespace(owner, associated),
        }
    }

    fn associate_namespace(&self, owner: Owner, associated: &mut Associated) {
        match owner {
            Owner::Class(class) => self.associate_namespace(self.program[class].owner, associated),
            Owner::Function(function) => self.associate_namespace(self.program[function].owner, associated),
            Owner::Namespace(namespace) => match self.program[namespace] {
                Namespace { is_inline: true, parent: Some(parent), .. } => {
                    self.associate_namespace(Owner::Namespace(parent), associated)
                }
                _ if associated.namespaces.contains(&namespace) => {}
                _ => associated.namespaces.push(namespace),
            },
        }
    }
}
