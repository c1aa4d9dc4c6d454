//! Writes the bodies of defaulted members, subobject by subobject [class.copy.ctor], [class.copy.assign].
//!
//! Whether such a member is deleted, trivial or `noexcept` is found by writing its body on trial.

use super::member_initializers::{Fallback, Purpose};
use crate::sema::context::Observed;
use crate::sema::declare::function::Source;
use crate::sema::prelude::*;
use crate::sema::report::Subject;

impl Sema<'_> {
    pub(in crate::sema) fn settle_defaulted(&mut self, function: FunctionId, span: Span) -> Result<()> {
        if !self.functions[function].is_unsettled {
            return Ok(());
        }
        let Function { special, owner, .. } = self.program[function];
        let ((Some(class), _) | (_, Owner::Class(class))) = (self.compared_class(function), owner) else {
            return Ok(());
        };
        if !self.program[class].is_complete() || !std::mem::take(&mut self.functions[function].is_unsettled) {
            return Ok(());
        }
        let (outcome, observed) =
            self.instantiating(Subject::Function(function), span, self.classes[class].scope, |sema| {
                Ok(sema.silently(|sema| sema.write_on_trial(function, Purpose::Trial)))
            })?;
        let entity = &self.program[class];
        let is_trivial = match special {
            None => false,
            Some(SpecialMember::Destructor) => entity.is(ClassProperties::TRIVIAL_DESTRUCTOR),
            Some(SpecialMember::DefaultConstructor) => entity.is(ClassProperties::TRIVIAL_DEFAULT_CONSTRUCTOR),
            _ => !entity.is(ClassProperties::DYNAMIC) && !observed.calls_non_trivial,
        };
        let properties = &mut self.program[function].properties;
        properties.set(FunctionProperties::DELETED, outcome.is_err());
        properties.set(FunctionProperties::TRIVIAL, is_trivial && outcome.is_ok());
        if is_trivial || outcome.is_err() {
            self.functions[function].source = Source::Spent;
        }
        Ok(())
    }

    pub(super) fn why_deleted(&mut self, function: FunctionId) -> Option<Diagnostic> {
        let scope = self.functions[function].prototype.scope;
        self.apart(scope, None, |sema| sema.explain(|sema| sema.write_on_trial(function, Purpose::Trial).0))
    }

    pub(in crate::sema) fn implied_noexcept(&mut self, function: FunctionId) -> bool {
        self.program[function].is(FunctionProperties::TRIVIAL)
            || !self.silently(|sema| sema.write_on_trial(function, Purpose::Definition)).1.may_throw
    }

    /// Only the whole definition tells whether it can throw.
    fn write_on_trial(&mut self, function: FunctionId, purpose: Purpose) -> (Result<()>, Observed) {
        self.context.this = self.this_type(function);
        self.observe_unevaluated(purpose == Purpose::Definition, |sema| {
            let parameters = sema.program.signature(function).parameters.clone();
            let arguments = parameters.iter().map(|&ty| sema.placeholder(ty, sema.program[function].span)).collect();
            if purpose == Purpose::Trial {
                sema.check_variant_members(function)?;
            }
            sema.synthesize(function, arguments, purpose).map(drop)
        })
    }

    /// A union cannot know which member to construct, copy or destroy, unless that does nothing [class.union].
    fn check_variant_members(&mut self, function: FunctionId) -> Result<()> {
        let Function { special: Some(special), owner: Owner::Class(class), .. } = self.program[function] else {
            return Ok(());
        };
        let anonymous = self.program[class].fields.iter().filter_map(|&field| self.anonymous_class(field));
        for union in anonymous.chain([class]).filter(|&class| self.program[class].is_union()).collect::<Vec<_>>() {
            let mut fields = self.program[union].fields.clone();
            fields.retain(|&field| !self.is_padding_field(field));
            if special == SpecialMember::DefaultConstructor && fields.iter().any(|&field| self.holds_default(field)) {
                continue;
            }
            let is_const = |&field: &FieldId| self.program.types.innermost_element(self.program[field].ty).is_const();
            if special == SpecialMember::DefaultConstructor && !fields.is_empty() && fields.iter().all(is_const) {
                fail!(
                    self,
                    self.program[union].span,
                    "every member of the union is 'const', so one must be initialised"
                );
            }
            let lacks = |&field: &FieldId| match self.element_class(self.program[field].ty) {
                None => false,
                Some(member) if special == SpecialMember::Destructor => {
                    !self.program[member].is(ClassProperties::TRIVIAL_DESTRUCTOR)
                }
                Some(_) => !self.does_so_trivially(field, function),
            };
            if let Some(field) = fields.into_iter().find(lacks) {
                fail!(
                    self,
                    self.program[field].span,
                    "the union member '{}' would need a non-trivial one",
                    self.show(field)
                );
            }
        }
        Ok(())
    }

    /// Whether a member's counterpart of a union's constructor or assignment is usable and trivial.
    fn does_so_trivially(&mut self, member: FieldId, function: FunctionId) -> bool {
        let Function { name, span, .. } = self.program[function];
        let ty = self.program.types.innermost_element(self.program[member].ty);
        let source = self.program.signature(function).parameters.first().copied().map(|parameter| {
            let whole = self.placeholder(parameter, span);
            let added = if self.program[member].is_mutable { ty.qualifiers() } else { whole.ty.qualifiers() };
            Operand::Value(Expr { ty: ty.with(ty.qualifiers() | added), ..whole })
        });
        let counterpart = |sema: &mut Self| match (name, source) {
            (_, None) => sema.initialize(ty, Init::Default, span).is_ok(),
            (FunctionName::Constructor, Some(source)) => sema.initialize(ty, Init::Direct(vec![source]), span).is_ok(),
            (_, Some(source)) => {
                let target = Operand::Value(sema.lvalue_placeholder(ty, span));
                sema.binary_operator(Operator::Assign, target, source, span).is_ok()
            }
        };
        let (is_usable, observed) = self.observe(|sema| sema.silently(counterpart));
        is_usable && !observed.calls_non_trivial
    }

    /// The initialisers and statements of a defaulted member or inheriting constructor with these parameters.
    pub(in crate::sema) fn synthesize(
        &mut self,
        function: FunctionId,
        parameters: Vec<Expr>,
        purpose: Purpose,
    ) -> Result<(Vec<SubobjectInitializer>, Vec<Stmt>)> {
        if let Some(class) = self.compared_class(function) {
            return Ok((Vec::new(), self.memberwise_comparison(function, class, parameters)?));
        }
        let Function { special, span, owner: Owner::Class(class), .. } = self.program[function] else {
            return Err(Failed);
        };
        let parameters = self.forwarded(function, parameters);
        let fallback = match (&self.functions[function].source, special, parameters.first()) {
            (&Source::Inherited(constructor), ..) => Fallback::Forward(constructor, parameters),
            (_, Some(SpecialMember::Destructor), _) => {
                return self.use_subobject_destructors(class, span).map(|()| Default::default());
            }
            (_, Some(SpecialMember::CopyAssignment | SpecialMember::MoveAssignment), Some(source)) => {
                return Ok((Vec::new(), self.memberwise_assignment(class, source, span)?));
            }
            (_, Some(SpecialMember::CopyConstructor | SpecialMember::MoveConstructor), Some(source)) => {
                Fallback::Copy(source.clone())
            }
            _ => Fallback::Default,
        };
        let initializers = self.order_initializers(class, Default::default(), &fallback, purpose, span)?;
        // It must be able to destroy what it has built, but that makes it neither non-trivial nor throwing.
        self.observe(|sema| sema.use_subobject_destructors(class, span)).0?;
        Ok((initializers, Vec::new()))
    }

    /// A function's parameters, as `std::forward` would pass them on.
    pub(in crate::sema) fn forwarded(&self, function: FunctionId, parameters: Vec<Expr>) -> Vec<Expr> {
        let forward = |(value, &ty): (Expr, &Type)| {
            if value.is_glvalue() && !matches!(self.kind(ty), TypeKind::LvalueReference(_)) {
                Self::as_xvalue(value)
            } else {
                value
            }
        };
        parameters.into_iter().zip(self.program.signature(function).parameters.iter()).map(forward).collect()
    }

    /// The arguments with which a function that only stands for `target` hands it its own, already forwarded,
    /// parameters. An object that came by address goes on as it is [class.inhctor.init].
    pub(in crate::sema) fn passed_on(&mut self, target: FunctionId, parameters: &[Expr]) -> Result<Vec<Expr>> {
        let types = self.program.signature(target).parameters.clone();
        let pass = |(value, &ty): (&Expr, &Type)| match self.class_of(ty) {
            Some(class) if !self.program[class].is(ClassProperties::TRIVIAL_FOR_CALLS) => Ok(value.clone()),
            _ => self.argument(ty, Operand::Value(value.clone())),
        };
        parameters.iter().zip(types.iter()).map(pass).collect()
    }

    pub(in crate::sema) fn use_subobject_destructors(&mut self, class: ClassId, span: Span) -> Result<()> {
        if self.program[class].is_union() {
            return Ok(());
        }
        for (base, _) in self.constructed_bases(class) {
            self.use_class_destructor(base, None, span)?;
        }
        for field in self.program[class].fields.clone() {
            if self.anonymous_class(field).is_none_or(|inner| !self.program[inner].is_union()) {
                self.use_destructor(self.program[field].ty, self.program[field].span)?;
            }
        }
        Ok(())
    }

    fn memberwise_assignment(&mut self, class: ClassId, source: &Expr, span: Span) -> Result<Vec<Stmt>> {
        let target = self.own_object(class, span);
        let mut statements = Vec::new();
        for base in self.program[class].bases.clone() {
            let (target, source) = (
                self.base_subobject(target.clone(), base.class, base.is_virtual),
                self.base_subobject(source.clone(), base.class, base.is_virtual),
            );
            statements.push(self.assign_subobject(target, source, true, base.span)?);
        }
        for field in self.program[class].fields.clone() {
            let Field { ty, span, .. } = self.program[field];
            if self.program.types.is_reference(ty) || (ty.is_const() && self.element_class(ty).is_none()) {
                fail!(
                    self,
                    span,
                    "the member '{}' is const or a reference, so it cannot be assigned",
                    self.show(field)
                );
            }
            if !self.is_padding_field(field) && !self.program[class].is_union() {
                let (target, source) =
                    (self.field_of(target.clone(), field, span), self.field_of(source.clone(), field, span));
                statements.push(self.assign_subobject(target, source, false, span)?);
            }
        }
        statements.push(Stmt { kind: StmtKind::Return { value: Some(target), named_value: None }, span });
        Ok(statements)
    }

    fn assign_subobject(&mut self, target: Expr, source: Expr, is_base: bool, span: Span) -> Result<Stmt> {
        if self.program.types.element(target.ty).is_none() {
            let assign = |sema: &mut Self| {
                sema.binary_operator(Operator::Assign, Operand::Value(target), Operand::Value(source), span)
            };
            // A base's assignment may be protected, and is never called virtually.
            let checks_access = !is_base;
            let mut assignment = self.with(|context| context.checks_access = checks_access, assign)?;
            if let ExprKind::Call(call) = &mut assignment.kind
                && let Callee::Method { is_virtual, function, .. } = &mut call.callee
            {
                *is_virtual = false;
                self.check_access(self.member_declared(*function), self.program[*function].class(), None, span)?;
            }
            return Ok(Stmt { kind: StmtKind::Expression(self.discarded(assignment)?), span });
        }
        self.for_each_pair(target, source, span, |sema, target, source| {
            Ok(vec![sema.assign_subobject(target, source, false, span)?])
        })
    }

    /// A loop over the elements of two arrays of one length.
    pub(super) fn for_each_pair(
        &mut self,
        left: Expr,
        right: Expr,
        span: Span,
        body: impl FnOnce(&mut Self, Expr, Expr) -> Result<Vec<Stmt>>,
    ) -> Result<Stmt> {
        let length =
            if let TypeKind::Array { bound: Bound::Fixed(length), .. } = self.kind(left.ty) { length } else { 0 };
        let (variable, index) = self.hidden_index(span);
        let (left, right) = (self.element_of(left, index.clone()), self.element_of(right, index.clone()));
        let body = body(self, left, right)?;
        let condition = self.builtin_binary(Operator::Less, index.clone(), Self::size_constant(length, span), span)?;
        let step = self.builtin_increment(Operator::Increment, index, Yields::Target, span)?;
        let each =
            Loop { kind: LoopKind::For, declaration: Vec::new(), condition: Some(condition), step: Some(step), body };
        let start = StmtKind::Declare { variable, initializer: Some(Self::size_constant(0, span)) };
        Ok(Stmt {
            kind: StmtKind::Block([start, StmtKind::Loop(Box::new(each))].map(|kind| Stmt { kind, span }).into()),
            span,
        })
    }

    pub(in crate::sema) fn hidden_index(&mut self, span: Span) -> (VariableId, Expr) {
        let name = self.intern("index");
        let variable = self.add_variable(name, Type::SIZE, Storage::Automatic, span);
        (variable, Expr::lvalue(ExprKind::Variable(variable), Type::SIZE, span))
    }

    /// `*this`, in a member that analysis writes.
    pub(in crate::sema) fn own_object(&mut self, class: ClassId, span: Span) -> Expr {
        let ty = self.program[class].ty;
        let this = Expr::prvalue(ExprKind::This, self.program.types.pointer(ty), span);
        Expr::lvalue(ExprKind::Dereference(Box::new(this)), ty, span)
    }

    /// A direct or virtual base of a glvalue, which is there even if it is ambiguous by name.
    pub(super) fn base_subobject(&mut self, object: Expr, base: ClassId, is_virtual: bool) -> Expr {
        let Some(derived) = self.class_of(object.ty) else { return object };
        let path = BasePath {
            derived,
            virtual_base: is_virtual.then_some(base),
            steps: if is_virtual { Vec::new() } else { vec![base] },
        };
        self.along_base_path(object, path)
    }
}
