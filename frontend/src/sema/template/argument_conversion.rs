//! Fits a template argument to its parameter [temp.arg.type], [temp.arg.nontype], [temp.arg.template].

use std::mem::discriminant;

use super::arguments::Written;
use crate::sema::prelude::*;
use crate::syntax::tree::TemplateParameterKind;

impl<'a> Sema<'a> {
    pub(super) fn convert_argument(
        &mut self,
        written: Written,
        parameter: &tree::TemplateParameter<'a>,
        value_type: Option<Type>,
        span: Span,
    ) -> Result<TemplateArgument> {
        let written = match written {
            Written::Constant(_, object) if value_type.is_some_and(|ty| self.may_refer(ty)) => {
                Written::Value(Operand::Value(object))
            }
            Written::Injected(_, template) if matches!(parameter.kind, TemplateParameterKind::Template(_)) => {
                Written::Resolved(TemplateArgument::Template(template))
            }
            written => written.resolved().map_or(written, Written::Resolved),
        };
        match (parameter.kind, written) {
            (TemplateParameterKind::Template(wanted), Written::Resolved(TemplateArgument::Template(template)))
                if !self.takes_same_kinds(template, wanted) =>
            {
                fail!(
                    self,
                    span,
                    "'{}' does not take the kinds of arguments that this template gives it",
                    self.show(template)
                )
            }
            (TemplateParameterKind::Type, Written::Resolved(argument @ TemplateArgument::Type(_)))
            | (TemplateParameterKind::Template(_), Written::Resolved(argument @ TemplateArgument::Template(_)))
            | (
                TemplateParameterKind::Template(_) | TemplateParameterKind::Value(_),
                Written::Resolved(argument @ TemplateArgument::Symbolic(_)),
            ) => Ok(argument),
            // A dependent name that lacks its `typename`.
            (TemplateParameterKind::Type, Written::Resolved(TemplateArgument::Symbolic(id))) => {
                match self.program.types[id] {
                    Symbolic::Name {
                        qualifier: Some(SymbolicQualifier::Type(parent)),
                        name: FunctionName::Identifier(name),
                        arguments,
                    } => {
                        let ty = self.dependent(Dependent::Member { parent, name, arguments });
                        if self.errors_in_template(span) == Errors::Reported {
                            self.reject_missing_typename(self.show(ty).trim_start_matches("typename "), span);
                        }
                        Ok(TemplateArgument::Type(ty))
                    }
                    _ => fail!(self, span, "this template needs a type as its argument, not a value"),
                }
            }
            (TemplateParameterKind::Template(_), Written::Resolved(TemplateArgument::Type(ty)))
                if self.instance_of(ty).is_some() && self.program.types.is_dependent(ty) =>
            {
                self.instance_of(ty).map(|instance| TemplateArgument::Template(instance.template)).ok_or(Failed)
            }
            (TemplateParameterKind::Type, Written::Resolved(TemplateArgument::Template(template))) => {
                fail!(self, span, "'{}' is a template, so it needs template arguments", self.show(template))
            }
            (TemplateParameterKind::Type, _) => {
                fail!(self, span, "this template needs a type as its argument, not a value")
            }
            (TemplateParameterKind::Template(_), _) => {
                fail!(self, span, "this template needs a template as its argument")
            }
            (
                TemplateParameterKind::Value(_),
                Written::Resolved(TemplateArgument::Type(_) | TemplateArgument::Template(_)),
            ) => {
                fail!(self, span, "this template needs a value as its argument, not a type")
            }
            (TemplateParameterKind::Value(_), written) => {
                self.unevaluated(|sema| sema.convert_value_argument(written, value_type.ok_or(Failed)?, span))
            }
        }
    }

    /// Whether a parameter of this type may stand for an object, and not just for its value.
    pub(super) fn may_refer(&self, declared: Type) -> bool {
        declared == Type::DECLTYPE_AUTO || self.program.types.is_reference(declared)
    }

    /// Whether types, values and templates stand at the same places in both lists [temp.arg.template].
    fn takes_same_kinds(&self, template: TemplateId, wanted: &[tree::TemplateParameter<'a>]) -> bool {
        let own = self.templates[template].declarations.first().map_or(&[][..], |syntax| syntax.parameters);
        // A last pack stands for all that the other list has from there on.
        let at = |list: &[tree::TemplateParameter<'a>], index: usize| {
            list.get(index).or(list.last().filter(|last| last.is_pack)).copied()
        };
        (0..own.len().max(wanted.len())).all(|index| match (at(own, index), at(wanted, index)) {
            (Some(own), Some(wanted)) => discriminant(&own.kind) == discriminant(&wanted.kind),
            (None, Some(wanted)) => wanted.is_pack || own.is_empty(),
            // Any declaration may give it a default.
            (_, None) => true,
        })
    }

    pub(super) fn have_same_kinds(left: &[tree::TemplateParameter<'a>], right: &[tree::TemplateParameter<'a>]) -> bool {
        let is_same = |(left, right): (&tree::TemplateParameter<'a>, &tree::TemplateParameter<'a>)| {
            left.is_pack == right.is_pack
                && match (left.kind, right.kind) {
                    (TemplateParameterKind::Template(left), TemplateParameterKind::Template(right)) => {
                        Self::have_same_kinds(left, right)
                    }
                    (left, right) => discriminant(&left) == discriminant(&right),
                }
        };
        left.len() == right.len() && left.iter().zip(right).all(is_same)
    }

    /// [temp.arg.nontype]
    fn convert_value_argument(&mut self, written: Written, declared: Type, span: Span) -> Result<TemplateArgument> {
        let is_open = self.program.types.is_dependent(declared) && !self.has_placeholder(declared);
        let operand = match written {
            Written::Resolved(
                argument @ (TemplateArgument::Integer { ty, .. } | TemplateArgument::Address { ty, .. }),
            ) if ty == declared.unqualified() => {
                return Ok(argument);
            }
            Written::Resolved(argument) if is_open || declared == Type::DECLTYPE_AUTO => return Ok(argument),
            Written::Value(_) if is_open => {
                return Ok(self.operation(SymbolicOperation::Literal, &[TemplateArgument::Type(declared)]));
            }
            Written::Value(operand) => operand,
            written => Operand::Value(self.argument_value(written.resolved().ok_or(Failed)?, span)?),
        };
        let declared = match (declared, &operand) {
            (Type::DECLTYPE_AUTO, Operand::Value(Expr { kind: ExprKind::Variable(variable), .. })) => {
                self.declared_variable_type(*variable)
            }
            (Type::DECLTYPE_AUTO, Operand::Value(value)) if !matches!(value.kind, ExprKind::Function(_)) => {
                self.type_with_category(value)
            }
            _ => declared,
        };
        let init = Init::Copy(operand);
        let ty = if self.has_placeholder(declared) {
            self.deduce_placeholder(declared, &init, None, span)?
        } else {
            self.program.types.decay(declared)
        };
        self.check_parameter_type(ty, span)?;
        if let Init::Copy(operand) = &init {
            // g++ lets any integer become a `bool` here.
            (ty != Type::BOOL).then(|| self.check_constant_narrowing(operand, ty)).transpose()?;
        }
        let (ty, value) = (ty.unqualified(), self.initialize(ty, init, span)?.ok_or(Failed)?);
        let target = match self.evaluate(&value, "a template argument")? {
            wide if self.class_of(ty).is_some()
                || self.program.types.is_floating(ty)
                || matches!(wide, Value::Integer(it) if self.extended(ty, it as i64) != it) =>
            {
                if self.context.errors == Errors::Reported {
                    self.demand_named(&value)?;
                }
                return self.parameter_object(ty, &wide, value.span);
            }
            Value::Integer(value) => return Ok(TemplateArgument::Integer { ty, value: value as i64 }),
            Value::Zero => return Ok(TemplateArgument::Null(ty)),
            Value::Pointer(Pointer { target: Target::Variable(variable), offset: 0 })
                if !self.program[variable].is_automatic() =>
            {
                Addressed::Variable(variable)
            }
            Value::Pointer(Pointer { target: Target::Function(function), .. })
            | Value::MethodPointer { function, adjustment: 0 } => Addressed::Function(function),
            Value::FieldPointer { field, adjustment: 0 } => Addressed::Field(field),
            _ => fail!(
                self,
                value.span,
                "a template argument can only point to a whole variable, function or member with a name"
            ),
        };
        if self.context.errors == Errors::Reported {
            self.demand_named(&value)?;
        }
        Ok(TemplateArgument::Address { ty, target })
    }
}
