//! Structured bindings [dcl.struct.bind].
//!
//! ```text
//! auto [key, value] = entry;        auto key_value = entry;
//!                                   auto &key = key_value.first, &value = key_value.second;
//! ```

use crate::sema::expr::operand::OverloadSet;
use crate::sema::prelude::*;
use crate::sema::template::arguments::Written;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn structured_binding(
        &mut self,
        specifiers: &tree::Specifiers<'a>,
        declarator: &tree::Declarator<'a>,
        names: &[tree::Identifier],
        base: Type,
        init: Init,
    ) -> Result<()> {
        if self.is_first_phase() && self.dependence_of_init(&init) == Dependence::Type {
            return self.declare_open_bindings(names);
        }
        let span = declarator.span;
        let joined = names.iter().map(|name| self.show(name.name)).collect::<Vec<_>>().join("_") + "_whole";
        let name = tree::Identifier { name: self.intern(&joined), position: 0, span };
        let whole = self.new_variable(specifiers, declarator, base, name)?;
        let init = self.with_array_copied(whole, init)?;
        self.program[whole].properties |= VariableProperties::UNWRITTEN;
        self.program.assign_role(whole, VariableRole::Whole);
        self.define_hidden(whole, init)?;
        let object = self.variable_expr(whole, span)?;
        let is_lvalue = matches!(self.kind(self.program[whole].ty), TypeKind::LvalueReference(_));
        for (&name, (ty, part)) in names.iter().zip(self.decompose(object, is_lvalue, names.len())?) {
            let (referent, part, bit_field) = match (self.bit_field(&part), part) {
                (Some(field), Expr { kind: ExprKind::Field { object, .. }, .. }) => (object.ty, *object, Some(field)),
                (_, part) => (ty, part, None),
            };
            let types = &mut self.program.types;
            let reference = match part.category {
                Category::Lvalue => types.lvalue_reference(referent),
                Category::Xvalue | Category::Prvalue => types.rvalue_reference(referent),
            };
            let variable = self.add_variable(name.name, reference, self.program[whole].storage, name.span);
            self.program[variable].properties = self.program[whole].properties & VariableProperties::INTERNAL;
            // That of a bit-field refers to the whole object, which is not what its name means.
            self.program[variable].properties.set(VariableProperties::UNWRITTEN, bit_field.is_some());
            self.program.assign_role(variable, VariableRole::Part);
            self.declarations.binding_types.insert(variable, ty);
            self.declarations.bound_bit_fields.extend(bit_field.map(|field| (variable, field)));
            self.define_hidden(variable, Init::Copy(Operand::Value(part)))?;
            self.declare_unique(name, Entity::Variable(variable))?;
        }
        Ok(())
    }

    /// Here alone, `auto` copies an array.
    fn with_array_copied(&mut self, whole: VariableId, init: Init) -> Result<Init> {
        let declared = self.program[whole].ty;
        match init {
            Init::Copy(Operand::Value(array))
                if declared.unqualified() == Type::AUTO
                    && self.program.types.element(array.ty).is_some()
                    && array.is_glvalue() =>
            {
                self.program[whole].ty = array.ty.with(declared.qualifiers());
                Ok(Init::Copy(Operand::Value(self.copy_of(array.ty, array)?)))
            }
            init => Ok(init),
        }
    }

    /// The type and the expression of each part.
    fn decompose(&mut self, object: Expr, is_lvalue: bool, count: usize) -> Result<Vec<(Type, Expr)>> {
        let span = object.span;
        self.require_complete(object.ty, span)?;
        let check_count = |sema: &mut Self, parts: u64| {
            if parts != count as u64 {
                fail!(sema, span, "'{}' has {parts} parts, but {count} names are bound", sema.show(object.ty));
            }
            Ok(0..parts)
        };
        match self.kind(object.ty) {
            TypeKind::Array { element, bound: Bound::Fixed(length) } => Ok(check_count(self, length)?
                .map(|index| (element, self.element_of(object.clone(), Self::size_constant(index, span))))
                .collect()),
            TypeKind::Class(class) => match self.tuple_size(object.ty, span)? {
                Some(size) => check_count(self, size)?
                    .map(|index| {
                        self.tuple_part(
                            if is_lvalue { object.clone() } else { Self::as_xvalue(object.clone()) },
                            class,
                            index,
                        )
                    })
                    .collect(),
                None => {
                    let holder = self
                        .self_and_bases(class)
                        .into_iter()
                        .find(|&each| !self.program[each].fields.is_empty())
                        .unwrap_or(class);
                    let fields: Vec<_> = self.program[holder]
                        .fields
                        .iter()
                        .copied()
                        .filter(|&field| !self.is_padding_field(field))
                        .collect();
                    self.check_decomposable(class, holder, span)?;
                    check_count(self, fields.len() as u64)?;
                    fields.into_iter().map(|field| self.member_part(object.clone(), class, field)).collect()
                }
            },
            _ => fail!(self, span, "'{}' has no parts to bind", self.show(object.ty)),
        }
    }

    fn check_decomposable(&mut self, class: ClassId, holder: ClassId, span: Span) -> Result<()> {
        let has_fields = |&each: &ClassId| each != holder && !self.program[each].fields.is_empty();
        let problem = if self.program[class].closure.is_some() {
            "it is a lambda"
        } else if self.program[class].is_union()
            || self.program[holder].fields.iter().any(|&field| self.anonymous_class(field).is_some())
        {
            "it is or holds a union"
        } else if self.self_and_bases(class).iter().any(has_fields) {
            "its data members lie in several classes"
        } else {
            return Ok(());
        };
        fail!(self, span, "the parts of '{}' cannot be bound: {problem}", self.show(class))
    }

    fn member_part(&mut self, object: Expr, class: ClassId, field: FieldId) -> Result<(Type, Expr)> {
        let (Field { ty, access, class: holder, .. }, span) = (self.program[field].clone(), object.span);
        let declared = Declared { access, class: Some(holder), ..Declared::new(Entity::Field(field), 0) };
        self.check_access(declared, Some(class), Some(class), span)?;
        let object = self.convert_to_base(object, holder)?;
        let part = self.field_of(object, field, span);
        Ok((if self.program.types.is_reference(ty) { ty } else { part.ty }, part))
    }

    /// A member of an instance of a template in `std`, if there is such an instance.
    fn std_member(
        &mut self,
        template: Name,
        arguments: &[TemplateArgument],
        member: Name,
        span: Span,
    ) -> Result<Option<Entity>> {
        let Some(Entity::Template(template)) = self.std_entity(template) else { return Ok(None) };
        let ty = self.specialize_type(
            template,
            &arguments.iter().copied().map(Written::Resolved).collect::<Vec<_>>(),
            span,
        )?;
        match self.class_of(ty).filter(|_| self.is_complete(ty, span)) {
            Some(class) => Ok(self.lookup_member(class, FunctionName::Identifier(member), Filter::Any, span)?.entity()),
            None => Ok(None),
        }
    }

    fn tuple_size(&mut self, ty: Type, span: Span) -> Result<Option<u64>> {
        let value = match self.std_member(Name::TUPLE_SIZE, &[TemplateArgument::Type(ty)], Name::VALUE, span)? {
            Some(Entity::Variable(variable)) => {
                self.rvalue(Expr::lvalue(ExprKind::Variable(variable), self.program[variable].ty, span))?
            }
            Some(Entity::Enumerator(id, index)) => {
                return Ok(Some(self.program[id].enumerators[index as usize].1 as u64));
            }
            _ => return Ok(None),
        };
        Ok(Some(self.evaluate_integer(&value, "'std::tuple_size'")? as u64))
    }

    fn tuple_part(&mut self, object: Expr, class: ClassId, index: u64) -> Result<(Type, Expr)> {
        let (index, name, span) = (
            TemplateArgument::Integer { ty: Type::SIZE, value: index as i64 },
            FunctionName::Identifier(Name::GET),
            object.span,
        );
        let Some(Entity::Alias(ty)) =
            self.std_member(Name::TUPLE_ELEMENT, &[index, TemplateArgument::Type(object.ty)], Name::TYPE, span)?
        else {
            fail!(
                self,
                span,
                "'{}' has a 'std::tuple_size', so it needs a 'std::tuple_element' too",
                self.show(object.ty)
            );
        };
        let members = self.lookup_member(class, name, Filter::Any, span)?;
        let mut set = OverloadSet {
            arguments: Some(vec![Written::Resolved(index)]),
            ..OverloadSet::new(name, Found::default(), span)
        };
        let mut arguments = Vec::new();
        if members.members.iter().any(|member| matches!(member.entity, Entity::FunctionTemplate(_))) {
            (set.found, set.object) = (members, Some(object));
        } else {
            arguments.push(Operand::Value(object));
            self.add_associated_functions(name, &arguments, &mut set.found);
        }
        Ok((ty, self.call_overloads(set, arguments, span)?))
    }
}
