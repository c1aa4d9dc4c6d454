//! Initialisation [dcl.init].

mod aggregate;
pub(super) mod constructor;
mod flexible;
mod list;
mod reference;

use super::convert::user::Allowed;
use super::overload::Request;
use super::prelude::*;
use crate::operator::CastKind;

/// An initialiser with its operands analysed.
pub(super) enum Init {
    Default,
    /// `= operand`, and also an argument or a returned value.
    Copy(Operand),
    /// `(operands)`. With none, it is value-initialisation.
    Direct(Vec<Operand>),
    DirectList(Vec<Operand>),
}

impl Init {
    pub fn operands(&self) -> &[Operand] {
        match self {
            Init::Default => &[],
            Init::Copy(only) => std::slice::from_ref(only),
            Init::Direct(operands) | Init::DirectList(operands) => operands,
        }
    }
}

impl<'a> Sema<'a> {
    pub(super) fn init_of(&mut self, initializer: Option<tree::Initializer<'a>>) -> Result<Init> {
        Ok(match initializer.map(|initializer| self.undefer(initializer)).transpose()? {
            None | Some(tree::Initializer::Deferred { .. }) => Init::Default,
            Some(tree::Initializer::Parenthesized(arguments)) => Init::Direct(self.operands(arguments)?),
            Some(tree::Initializer::List(tree::Expr { kind: tree::ExprKind::Braced(items), .. })) => {
                Init::DirectList(self.operands(items)?)
            }
            Some(tree::Initializer::Copy(clause) | tree::Initializer::List(clause)) => {
                Init::Copy(self.operand(clause)?)
            }
        })
    }

    /// Parses an initialiser that was put off until its class was complete.
    pub(super) fn undefer(&mut self, initializer: tree::Initializer<'a>) -> Result<tree::Initializer<'a>> {
        let tree::Initializer::Deferred { clause, has_equals } = initializer else { return Ok(initializer) };
        let clause = self.parse_clause(clause)?;
        Ok(if has_equals { tree::Initializer::Copy(clause) } else { tree::Initializer::List(clause) })
    }

    /// What initialises an object or reference of type `ty`, or nothing if it is left uninitialised.
    pub(super) fn initialize(&mut self, ty: Type, init: Init, span: Span) -> Result<Option<Expr>> {
        if self.is_first_phase() && (self.is_open(ty) || self.dependence_of_init(&init) != Dependence::None) {
            return Ok(Some(self.dependent_value(ty, span)));
        }
        if let Some(class) = self.class_of(ty) {
            self.require_complete(ty, span)?;
            return self.initialize_class(class, init, Some(class), span);
        }
        Ok(Some(match init {
            Init::Default => return self.default_initialize_array(ty, span),
            Init::Copy(Operand::List(items, span)) => self.list_initialize(ty, items, Allowed::Implicit, span)?,
            Init::DirectList(items) => self.list_initialize(ty, items, Allowed::Explicit, span)?,
            Init::Copy(operand) => self.initialize_from(ty, operand, Allowed::Implicit)?,
            Init::Direct(operands)
                if let (Some(element), 2020.., [first, ..]) =
                    (self.program.types.element(ty), self.options.standard, &operands[..])
                    && !matches!(first, Operand::Value(value) if self.is_string_for(ty, value) || value.ty == ty) =>
            {
                let elements =
                    operands.into_iter().map(|operand| self.copy_initialize(element, operand).map(Operand::Value));
                let elements = elements.collect::<Result<_>>()?;
                self.aggregate(ty, elements, span)?
            }
            Init::Direct(mut operands) => match operands.pop() {
                None => self.value_initialize(ty, span)?,
                Some(Operand::List(items, span)) if operands.is_empty() => {
                    self.list_initialize(ty, items, Allowed::Implicit, span)?
                }
                Some(operand) if operands.is_empty() => self.initialize_from(ty, operand, Allowed::Explicit)?,
                Some(_) => {
                    fail!(self, span, "'{}' is initialised from one value, not {}", self.show(ty), operands.len() + 1)
                }
            },
        }))
    }

    pub(super) fn copy_initialize(&mut self, ty: Type, operand: Operand) -> Result<Expr> {
        let span = operand.span();
        self.initialize(ty, Init::Copy(operand), span)?.ok_or(Failed)
    }

    /// The expression `T(...)` or `T{...}`.
    pub(super) fn result_of_initializing(&mut self, to: Type, init: Init, span: Span) -> Result<Expr> {
        let (ty, category) = self.type_and_category(to);
        if category == Category::Prvalue && !self.program.types.is_unbounded_array(ty) {
            self.require_object_type(ty, span)?;
        }
        let value = self.initialize(to, init, span)?.ok_or(Failed)?;
        if category != Category::Prvalue {
            return Ok(Expr { span, ..Self::viewed_as(Conversion::Qualify, value, ty, category) });
        }
        self.observe_destruction(ty, span)?;
        Ok(Expr { ty: value.ty.unqualified().with(ty.qualifiers()), span, ..value })
    }

    /// In an unevaluated operand a prvalue may never get its temporary, yet its destructor counts.
    pub(super) fn observe_destruction(&mut self, ty: Type, span: Span) -> Result<()> {
        if self.context.is_evaluated { Ok(()) } else { self.use_destructor(ty, span) }
    }

    /// Initialises a reference, a scalar or an array from one operand that is not a list.
    fn initialize_from(&mut self, ty: Type, operand: Operand, allowed: Allowed) -> Result<Expr> {
        let value = match operand {
            Operand::Overloads(ref set) if self.class_of(self.program.types.without_reference(ty)).is_none() => {
                self.select_overload(set, Some(ty))?
            }
            Operand::Overloads(_) => return self.bind_temporary(ty, operand, Allowed::Implicit),
            operand => self.value_of(operand)?,
        };
        match self.kind(ty) {
            TypeKind::LvalueReference(_) | TypeKind::RvalueReference(_) => self.bind_reference(ty, value, allowed),
            TypeKind::Array { .. } if self.is_string_for(ty, &value) => self.string_initializer(ty, value),
            TypeKind::Array { .. } if value.ty.unqualified() == ty.unqualified() && !value.is_glvalue() => Ok(value),
            TypeKind::Array { .. } => fail!(
                self,
                value.span,
                "an array is initialised from a braced list, not from '{}'",
                self.show(value.ty)
            ),
            _ => self.convert_scalar(value, ty.unqualified(), allowed),
        }
    }

    fn convert_scalar(&mut self, value: Expr, to: Type, allowed: Allowed) -> Result<Expr> {
        if let Some(standard) = self.standard_conversion(self.source(&value), to) {
            return self.apply_standard(value, &standard);
        }
        if allowed == Allowed::Explicit && to == Type::BOOL && value.ty.unqualified() == Type::NULLPTR {
            return self.rvalue(value).map(|null| self.convert_arithmetic(null, to));
        }
        if self.class_of(value.ty).is_none() && self.is_forgivable(value.ty, to) {
            self.tolerate(|sema| sema.no_conversion_error(&Operand::Value(value.clone()), to))?;
            let span = value.span;
            return self.cast(CastKind::CStyle, to, Operand::Value(value), span);
        }
        let converted = self.convert_by_user(Operand::Value(value), to, allowed)?;
        self.convert_scalar(converted, to, Allowed::Standard)
    }

    /// The conversions of C that `-fpermissive` lets through.
    fn is_forgivable(&mut self, from: Type, to: Type) -> bool {
        let from = self.program.types.decay(from);
        [from, to]
            .iter()
            .all(|&ty| matches!(self.kind(ty), TypeKind::Pointer(_) | TypeKind::Integer(_) | TypeKind::Enum(_)))
    }

    /// Calls the one constructor or conversion function that leads towards `to`.
    fn convert_by_user(&mut self, operand: Operand, to: Type, allowed: Allowed) -> Result<Expr> {
        let candidate = match self.user_conversion(&operand, to, allowed) {
            super::overload::Resolution::None => return Err(self.reject(|sema| sema.no_conversion_error(&operand, to))),
            resolution => {
                let request = Request::new(std::slice::from_ref(&operand), operand.span());
                self.require_best(resolution, &[], &request, |sema| format!("the conversion to '{}'", sema.show(to)))?
            }
        };
        self.apply_user_conversion(&candidate, operand)
    }

    fn no_conversion_error(&mut self, operand: &Operand, to: Type) -> Diagnostic {
        let error = Diagnostic::error(
            operand.span(),
            format!("cannot convert {} to '{}'", self.describe(operand), self.show(to)),
        );
        let Operand::Value(value) = operand else { return error };
        error.help_if_any(self.advice_for_conversion(value, to))
    }

    fn default_initialize_array(&mut self, ty: Type, span: Span) -> Result<Option<Expr>> {
        let Some(element) = self.program.types.element(ty) else { return Ok(None) };
        let filler = self.initialize(element, Init::Default, span)?;
        Ok(filler.map(|filler| {
            Expr::prvalue(ExprKind::Array { elements: Vec::new(), filler: Some(Box::new(filler)) }, ty, span)
        }))
    }

    fn value_initialize(&mut self, ty: Type, span: Span) -> Result<Expr> {
        match self.kind(ty) {
            TypeKind::LvalueReference(_) | TypeKind::RvalueReference(_) => {
                fail!(self, span, "a reference needs something to refer to")
            }
            TypeKind::Array { element, .. } => {
                let filler = self.initialize(element, Init::Direct(Vec::new()), span)?.map(Box::new);
                Ok(Expr::prvalue(ExprKind::Array { elements: Vec::new(), filler }, ty, span))
            }
            TypeKind::Integer(_) | TypeKind::Enum(_) => Ok(Expr::prvalue(ExprKind::Integer(0), ty.unqualified(), span)),
            TypeKind::Float(_) => Ok(Expr::prvalue(ExprKind::Float(0), ty.unqualified(), span)),
            _ => Ok(Expr::prvalue(ExprKind::Zero, ty.unqualified(), span)),
        }
    }

    /// Whether the operand is a string literal that can initialise this array [dcl.init.string].
    pub(super) fn is_string_for(&self, array: Type, value: &Expr) -> bool {
        let element = |ty| self.program.types.element(ty).map(Type::unqualified);
        matches!(value.kind, ExprKind::String(_))
            && match (element(array), element(value.ty)) {
                (Some(Type::SIGNED_CHAR | Type::UNSIGNED_CHAR), Some(Type::CHAR)) => true,
                (Some(Type::CHAR | Type::UNSIGNED_CHAR), Some(Type::CHAR8)) => true,
                (wanted, given) => wanted == given,
            }
    }

    fn string_initializer(&mut self, ty: Type, value: Expr) -> Result<Expr> {
        let (TypeKind::Array { element, bound }, TypeKind::Array { bound: Bound::Fixed(needed), .. }) =
            (self.kind(ty), self.kind(value.ty))
        else {
            return Err(Failed);
        };
        let ty = match bound {
            Bound::Unknown => self.program.types.array(element, needed),
            Bound::Fixed(length) if length < needed => fail!(
                self,
                value.span,
                "this string needs {needed} elements with its terminator, but the array has {length}"
            ),
            _ => ty,
        };
        Ok(Expr::prvalue(value.kind, ty, value.span))
    }
}
