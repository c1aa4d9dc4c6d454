//! The rule of dependence for expressions [temp.dep.expr], [temp.dep.constexpr].
//!
//! An expression whose operands have known types is analysed as it would be anywhere. One that only an instance can
//! tell becomes an [`ExprKind::Dependent`], once its parts have been checked. That keeps its type where the language
//! knows it: `sizeof(T)` is a `size_t`, and `*this` the current instantiation.

use crate::operator::CastKind;
use crate::sema::prelude::*;
use crate::syntax::tree::{Derivation, ExprKind as Syntax};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::sema) enum Dependence {
    None,
    Value,
    Type,
}

impl<'a> Sema<'a> {
    pub(in crate::sema) fn dependence(&self, operand: &Operand) -> Dependence {
        match operand {
            Operand::Value(value) => self.dependence_of(value),
            Operand::List(items, _) => self.greatest_dependence(items),
            Operand::Designated(_, value) => self.dependence(value),
            Operand::Overloads(set) => set.object.as_ref().map_or(Dependence::None, |it| self.dependence_of(it)),
        }
    }

    pub(in crate::sema) fn dependence_of(&self, value: &Expr) -> Dependence {
        match value.kind {
            _ if self.is_open(value.ty) => Dependence::Type,
            ExprKind::Dependent => Dependence::Value,
            _ => Dependence::None,
        }
    }

    pub(super) fn greatest_dependence<'o>(&self, operands: impl IntoIterator<Item = &'o Operand>) -> Dependence {
        operands.into_iter().map(|operand| self.dependence(operand)).max().unwrap_or(Dependence::None)
    }

    pub(in crate::sema) fn dependence_of_init(&self, init: &Init) -> Dependence {
        self.greatest_dependence(init.operands())
    }

    /// An expression of the declared type `ty`, whose value only an instance can tell.
    pub(in crate::sema) fn dependent_value(&self, ty: Type, span: Span) -> Expr {
        Expr { kind: ExprKind::Dependent, ..self.placeholder(ty, span) }
    }

    pub(in crate::sema) fn unknown(span: Span) -> Expr {
        Expr::lvalue(ExprKind::Dependent, Type::UNKNOWN, span)
    }

    /// An expression that fails has been reported, and counts as unknown, so that analysis goes on around it.
    pub(in crate::sema) fn open_operand(&mut self, written: &'a tree::Expr<'a>) -> Operand {
        self.try_open_operand(written).unwrap_or_else(|_| Operand::Value(Self::unknown(written.span)))
    }

    fn try_open_operand(&mut self, written: &'a tree::Expr<'a>) -> Result<Operand> {
        let span = written.span;
        let value = match written.kind {
            Syntax::Parenthesized(_) | Syntax::Braced(_) | Syntax::Designated(..) | Syntax::Expansion(_) => {
                return self.designate(written);
            }
            Syntax::Number(_)
            | Syntax::Character(_)
            | Syntax::String(_)
            | Syntax::Bool(_)
            | Syntax::Nullptr
            | Syntax::GnuNull => return self.analyze_plainly(written),
            Syntax::Name(path) => return self.open_name(path),
            Syntax::Member { object, is_arrow, name } => return self.open_member(object, is_arrow, name, span),
            Syntax::Prefix(Operator::Ampersand, operand) => return self.open_address(written, operand),
            Syntax::Prefix(Operator::CoAwait, operand) | Syntax::Yield(operand) => {
                self.operand(operand).map(|_| Self::unknown(span))?
            }
            Syntax::This => self.open_this(span)?,
            Syntax::Prefix(operator, operand) => self.open_unary(written, operator, operand, Yields::Target)?,
            Syntax::Postfix(operator, operand) => self.open_unary(written, operator, operand, Yields::OldValue)?,
            Syntax::Binary(operator, left, right) => self.open_binary(written, operator, left, right)?,
            Syntax::Conditional(condition, then, otherwise) => {
                self.open_conditional(condition, then, otherwise, span)?
            }
            Syntax::Call(callee, arguments) => self.open_call(written, callee, arguments)?,
            Syntax::Construct(specifiers, initializer) => {
                let (ty, init) = (self.specified_type(specifiers), self.init_of(Some(initializer))?);
                self.open_construction(ty?, init, span)?
            }
            Syntax::Cast(kind, ty, operand) => {
                let (ty, operand) = (self.type_id(ty), self.operand(operand)?);
                self.open_cast(kind, ty?, operand, span)
            }
            Syntax::Sizeof(operand) | Syntax::Alignof(operand) => {
                let dependence = self.measured_dependence(operand, span)?;
                return self.of_known_type(written, dependence, Type::SIZE);
            }
            Syntax::SizeofPack(pack) => self.pack_length(pack).map(|_| self.dependent_value(Type::SIZE, span))?,
            Syntax::Noexcept(operand) => {
                let operand = self.unevaluated(|sema| sema.operand(operand))?;
                return self.of_known_type(written, self.dependence(&operand), Type::BOOL);
            }
            Syntax::Trait(_, operands) => {
                let dependence = self.dependence_of_arguments(Some(operands))?;
                return self.of_known_type(written, dependence, Type::BOOL);
            }
            Syntax::Typeid(operand) => {
                self.dependence_of_part(operand)?;
                Expr::lvalue(ExprKind::Dependent, self.type_info(span)?, span)
            }
            Syntax::New(new) => return self.open_new(written, new),
            Syntax::Delete { operand, .. } => self.operand(operand).map(|_| self.dependent_value(Type::VOID, span))?,
            Syntax::Throw(operand) => {
                operand.map(|operand| self.operand(operand)).transpose()?;
                Expr::prvalue(ExprKind::Throw(None), Type::VOID, span)
            }
            Syntax::Requires(suffix, requirements) => {
                self.visit_requirements(suffix, requirements, span).map(|()| self.dependent_value(Type::BOOL, span))?
            }
            Syntax::Lambda(lambda) => self.check_lambda(lambda, span).map(|()| Self::unknown(span))?,
            Syntax::Fold { left, right, .. } => self.check_fold(left, right, span).map(|()| Self::unknown(span))?,
            Syntax::Assembly(assembly) => {
                for operand in assembly.outputs.iter().chain(assembly.inputs) {
                    self.operand(operand.value)?;
                }
                self.dependent_value(Type::VOID, span)
            }
            Syntax::VaArg(list, ty) | Syntax::BitCast(ty, list) | Syntax::ConvertVector(list, ty) => {
                let (_, ty) = (self.operand(list)?, self.type_id(ty)?);
                self.dependent_value(ty, span)
            }
            Syntax::Offsetof(ty, _) => self.type_id(ty).map(|_| self.dependent_value(Type::SIZE, span))?,
            Syntax::Statements(block) => {
                let ty = self.statement_expression(block, span)?.ty;
                self.dependent_value(ty, span)
            }
        };
        Ok(Operand::Value(value))
    }

    /// Analyses what is known to depend on nothing. The template uses nothing until it has an instance.
    pub(super) fn analyze_plainly(&mut self, written: &'a tree::Expr<'a>) -> Result<Operand> {
        self.without_dependence(|sema| sema.unevaluated(|sema| sema.designate(written)))
    }

    /// Analyses an operation on operands that depend so much.
    pub(super) fn operate(
        &mut self,
        dependence: Dependence,
        span: Span,
        analyze: impl FnOnce(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        Ok(match dependence {
            Dependence::None => self.unevaluated(analyze)?,
            Dependence::Value => Expr { kind: ExprKind::Dependent, ..self.unevaluated(analyze)? },
            Dependence::Type => Self::unknown(span),
        })
    }

    fn of_known_type(&mut self, written: &'a tree::Expr<'a>, dependence: Dependence, ty: Type) -> Result<Operand> {
        match dependence {
            Dependence::None => self.analyze_plainly(written),
            Dependence::Value | Dependence::Type => Ok(Operand::Value(self.dependent_value(ty, written.span))),
        }
    }

    fn open_unary(
        &mut self,
        written: &tree::Expr<'a>,
        operator: Operator,
        operand: &'a tree::Expr<'a>,
        yields: Yields,
    ) -> Result<Expr> {
        let operand = self.operand(operand)?;
        if let (Operator::Star, Operand::Value(pointer)) = (operator, &operand)
            && self.is_open(pointer.ty)
        {
            return Ok(Self::open_pointee(self.program.types.pointee(pointer.ty), written.span));
        }
        self.open_operator(written, operator, self.dependence(&operand), |sema| {
            sema.unary_operator(operator, operand, yields, written.span)
        })
    }

    pub(in crate::sema) fn open_pointee(ty: Option<Type>, span: Span) -> Expr {
        Expr { ty: ty.unwrap_or(Type::UNKNOWN), ..Self::unknown(span) }
    }

    fn open_binary(
        &mut self,
        written: &tree::Expr<'a>,
        operator: Operator,
        left: &'a tree::Expr<'a>,
        right: &'a tree::Expr<'a>,
    ) -> Result<Expr> {
        self.check_declaration_as_product(operator, left, right)?;
        let (left, right) = (self.operand(left)?, self.operand(right)?);
        self.open_operator(written, operator, self.greatest_dependence([&left, &right]), |sema| {
            sema.binary_operator(operator, left, right, written.span)
        })
    }

    fn open_address(&mut self, written: &'a tree::Expr<'a>, operand: &'a tree::Expr<'a>) -> Result<Operand> {
        // A qualified name may make a pointer to member, which needs no object.
        let is_qualified = matches!(operand.kind, Syntax::Name(path) if path.is_qualified());
        let target = self.with(|context| context.is_evaluated &= !is_qualified, |sema| sema.designator(operand))?;
        match (self.dependence(&target), &target) {
            (Dependence::None, _) if is_qualified => self.analyze_plainly(written),
            (Dependence::None, Operand::Overloads(_)) => self.analyze_plainly(written),
            (dependence, Operand::Value(_)) if !is_qualified => self
                .open_operator(written, Operator::Ampersand, dependence, |sema| {
                    sema.unary_operator(Operator::Ampersand, target, Yields::Target, written.span)
                })
                .map(Operand::Value),
            _ => Ok(Operand::Value(Self::unknown(written.span))),
        }
    }

    fn open_conditional(
        &mut self,
        condition: &'a tree::Expr<'a>,
        then: &'a tree::Expr<'a>,
        otherwise: &'a tree::Expr<'a>,
        span: Span,
    ) -> Result<Expr> {
        let tested = self.expression(condition)?;
        let then = if std::ptr::eq(condition, then) { tested.clone() } else { self.expression(then)? };
        let otherwise = self.expression(otherwise)?;
        let dependence = [&tested, &then, &otherwise].map(|part| self.dependence_of(part)).into_iter().max();
        self.operate(dependence.unwrap_or(Dependence::None), span, |sema| {
            let condition = sema.convert_to_bool(tested)?;
            sema.choice(condition, then, otherwise, span)
        })
    }

    /// `T(...)` or `T{...}`
    pub(super) fn open_construction(&mut self, mut ty: Type, init: Init, span: Span) -> Result<Expr> {
        if self.has_placeholder(ty) {
            ty = self.unevaluated(|sema| sema.deduce_placeholder(ty, &init, None, span))?;
        }
        Ok(match init {
            Init::Direct(mut operands) if operands.len() == 1 => {
                self.open_cast(CastKind::CStyle, ty, operands.remove(0), span)
            }
            init => {
                let value = (!ty.is_void()).then(|| self.check_initialization(ty, init, span)).flatten();
                value.filter(|_| self.program.types.is_scalar(ty)).unwrap_or_else(|| self.dependent_value(ty, span))
            }
        })
    }

    fn open_cast(&mut self, kind: CastKind, ty: Type, operand: Operand, span: Span) -> Expr {
        let can_check = matches!(operand, Operand::Value(_)) && self.can_check_conversion(ty, [&operand]);
        let value = can_check.then(|| self.leniently(|sema| sema.cast(kind, ty, operand, span)).ok()).flatten();
        value.unwrap_or_else(|| self.dependent_value(ty, span))
    }

    fn open_new(&mut self, written: &'a tree::Expr<'a>, new: &'a tree::New<'a>) -> Result<Operand> {
        let (placement, init) = (self.operands(new.placement)?, self.init_of(new.initializer)?);
        let (derivations, count) = match *new.ty.derivations {
            [ref inner @ .., Derivation::Array(count)] => (inner, count.map(|count| self.operand(count)).transpose()?),
            ref all => (all, None),
        };
        let mut ty = self.type_with_placeholder(&tree::TypeId { derivations, ..*new.ty })?;
        if self.has_placeholder(ty) {
            ty = self.unevaluated(|sema| sema.deduce_placeholder(ty, &init, None, written.span))?;
        }
        let operands = self.greatest_dependence(placement.iter().chain(init.operands()).chain(&count));
        let pointer = self.program.types.pointer(self.program.types.without_reference(ty));
        self.of_known_type(written, operands.max(self.dependence_of_type(ty)), pointer)
    }

    fn check_fold(
        &mut self,
        left: Option<&'a tree::Expr<'a>>,
        right: Option<&'a tree::Expr<'a>>,
        span: Span,
    ) -> Result<()> {
        let mut packs = 0;
        for side in left.into_iter().chain(right) {
            packs += usize::from(self.try_expand(|sema| sema.operand(side))?.found_pack);
        }
        match packs {
            0 => fail!(self, span, "there is no pack here for '...' to fold"),
            1 => Ok(()),
            _ => fail!(self, span, "only one side of a fold can hold a pack"),
        }
    }

    fn measured_dependence(&mut self, operand: tree::TemplateArgument<'a>, span: Span) -> Result<Dependence> {
        let tree::TemplateArgument::Type(written) = operand else {
            return self.unevaluated(|sema| sema.dependence_of_part(operand));
        };
        let ty = self.type_id(written)?;
        if self.class_of(ty).is_some() {
            self.require_complete(ty, span)?;
        }
        Ok(self.dependence_of_type(ty))
    }

    fn dependence_of_part(&mut self, operand: tree::TemplateArgument<'a>) -> Result<Dependence> {
        match operand {
            tree::TemplateArgument::Type(ty) => self.type_id(ty).map(|ty| self.dependence_of_type(ty)),
            tree::TemplateArgument::Value(value) => self.operand(value).map(|value| self.dependence(&value)),
            tree::TemplateArgument::Expansion(inner) => self.dependence_of_part(*inner),
        }
    }

    fn dependence_of_type(&self, ty: Type) -> Dependence {
        if self.is_open(ty) { Dependence::Type } else { Dependence::None }
    }

    pub(super) fn dependence_of_arguments(
        &mut self,
        list: Option<&[tree::TemplateArgument<'a>]>,
    ) -> Result<Dependence> {
        let written = self.written_arguments(list.unwrap_or_default())?;
        let mut resolved = written.iter().filter_map(|argument| argument.resolved());
        let is_dependent = resolved.any(|argument| self.program.types.is_dependent_argument(argument));
        Ok(if is_dependent { Dependence::Type } else { Dependence::None })
    }

    /// `decltype` in a class or a block. A signature keeps the expression instead, since it tells overloads apart.
    pub(in crate::sema) fn open_decltype(&mut self, operand: &'a tree::Expr<'a>) -> Result<Option<Type>> {
        if !self.is_first_phase() {
            return Ok(None);
        }
        let scope = self.context.scope;
        let value = self.in_pattern(scope, |sema| sema.unevaluated(|sema| sema.expression(operand)))?;
        let is_signature = matches!(self.scopes[scope].kind, ScopeKind::Bindings | ScopeKind::Prototype);
        let is_member = matches!((operand.kind, &value.kind), (Syntax::Member { .. }, ExprKind::Dependent));
        if !self.is_open(value.ty) && !is_signature && !is_member {
            return Ok(Some(self.declared_type(operand, &value)));
        }
        let symbolic = self.in_pattern(scope, |sema| sema.silently(|sema| sema.dependent_operand(operand)));
        Ok(Some(match symbolic {
            Ok(Some(symbolic)) => self.dependent(Dependent::Decltype(symbolic)),
            _ if self.is_open(value.ty) || is_member => Type::UNKNOWN,
            _ => self.declared_type(operand, &value),
        }))
    }
}
