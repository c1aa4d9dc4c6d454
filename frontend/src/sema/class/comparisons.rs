//! Defaulted comparisons, which go through the bases and members in order [class.compare].
//!
//! ```text
//! auto operator<=>(const P &) const = default;      if (auto order = x <=> other.x; order != 0) return order;
//!                                                   return std::strong_ordering::equal;
//! ```

use crate::sema::declare::function::Head;
use crate::sema::expr::three_way::Strength;
use crate::sema::overload::Rewriting;
use crate::sema::prelude::*;

type Compare<'c, 'a> = &'c mut dyn FnMut(&mut Sema<'a>, Expr, Expr, Span) -> Result<Vec<Stmt>>;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn comparison_operator(&self, function: FunctionId) -> Option<Operator> {
        let FunctionName::Operator(operator) = self.program[function].name else { return None };
        (operator.is_comparison() || operator == Operator::Spaceship).then_some(operator)
    }

    /// The class whose two objects a comparison takes in a way that lets it be defaulted.
    pub(in crate::sema) fn compared_class(&self, function: FunctionId) -> Option<ClassId> {
        self.comparison_operator(function)?;
        let referent = |ty| match self.kind(ty) {
            TypeKind::LvalueReference(referent) if referent.qualifiers() == Qualifiers::CONST => Some(referent),
            _ => None,
        };
        let operand = match (self.this_type(function), &*self.program.signature(function).parameters) {
            (Some(this), &[other]) if referent(other) == Some(this) => this,
            (None, &[left, right]) if left == right => referent(left).unwrap_or(left),
            _ => return None,
        };
        self.class_of(operand)
    }

    pub(in crate::sema) fn check_defaulted_comparison(&mut self, function: FunctionId, span: Span) -> Result<()> {
        let is_three_way = self.comparison_operator(function) == Some(Operator::Spaceship);
        let problem = match self.compared_class(function) {
            _ if self.options.standard < 2020 => "a comparison can be '= default' only with -std=c++20",
            None => "to be '= default', a comparison must take two 'const' objects of its class",
            Some(class)
                if self.program[function].class().is_none()
                    && self.owner() != Owner::Class(class)
                    && !self.classes[class]
                        .friend_functions
                        .iter()
                        .any(|&(_, friend)| friend == Entity::Function(function)) =>
            {
                "to be '= default', a comparison must be a member or a friend of its class"
            }
            Some(_) if !is_three_way && self.program.signature(function).result != Type::BOOL => {
                "to be '= default', this comparison must return 'bool'"
            }
            Some(_) => return Ok(()),
        };
        fail!(self, span, "{problem}")
    }

    /// A defaulted `<=>` brings a defaulted `==`, unless the class declares one itself [class.compare.default].
    pub(super) fn declare_implicit_equalities(&mut self, class: ClassId) {
        let friends = self.classes[class].friend_functions.iter().filter_map(|(_, friend)| friend.function());
        let is_three_way = |&function: &FunctionId| {
            self.comparison_operator(function) == Some(Operator::Spaceship)
                && self.program[function].is(FunctionProperties::DEFAULTED)
        };
        let models: Vec<_> = self.program[class].methods.iter().copied().chain(friends).filter(is_three_way).collect();
        let name = FunctionName::Operator(Operator::Equal);
        if self.scopes[self.classes[class].scope].get(name).next().is_some()
            || self.classes[class].friend_functions.iter().any(|&(friend, _)| friend == name)
        {
            return;
        }
        for model in models {
            let Function { ty, owner, properties, access, instantiation, span, .. } = self.program[model];
            let ty = self.with_signature(ty, |signature| signature.result = Type::BOOL);
            let head = Head { properties, ..Head::new(name, ty, self.functions[model].prototype.clone(), span) };
            let function = self.add_function(&head, owner);
            self.program[function].instantiation = instantiation;
            self.make_defaulted(function);
            if owner == Owner::Class(class) {
                self.classes[class].access = access;
                self.add_method(class, function);
                let _ = self.link_overridden(class, function, false);
            } else {
                self.befriend(class, function.into());
                self.classes[class].friend_functions.push((name, Entity::Function(function)));
            }
        }
    }

    pub(super) fn memberwise_comparison(
        &mut self,
        function: FunctionId,
        class: ClassId,
        mut operands: Vec<Expr>,
    ) -> Result<Vec<Stmt>> {
        let span = self.program[function].span;
        if let Some(ty) = self.this_type(function) {
            operands.insert(0, Expr { ty, ..self.own_object(class, span) });
        }
        let [left, right] = [0, 1].map(|side| Expr { category: Category::Lvalue, ..operands[side].clone() });
        let (mut statements, last) = match self.comparison_operator(function).ok_or(Failed)? {
            Operator::Equal => {
                (self.compare_parts(class, left, right, &mut Self::unless_equal)?, Self::boolean(true, span))
            }
            Operator::Spaceship => {
                let result = self.ordering_result(function, class, &left, &right)?;
                let statements = self.compare_parts(class, left, right, &mut |sema, left, right, span| {
                    sema.unless_equivalent(result, left, right, span)
                })?;
                (statements, self.ordering_value(Strength::Strong, "equal", span)?)
            }
            operator => {
                let basis = if operator == Operator::NotEqual { Operator::Equal } else { Operator::Spaceship };
                let call = self.binary_operator(basis, Operand::Value(left), Operand::Value(right), span)?;
                (Vec::new(), self.finish_rewritten(operator, Rewriting::OtherOperator, call)?)
            }
        };
        statements.push(self.returning(self.program.signature(function).result, last)?);
        Ok(statements)
    }

    /// An `auto` result is the weakest of the subobjects' results.
    fn ordering_result(&mut self, function: FunctionId, class: ClassId, left: &Expr, right: &Expr) -> Result<Type> {
        let Function { ty, span, .. } = self.program[function];
        if self.program.signature(function).result == Type::AUTO {
            let mut weakest = Strength::Strong;
            self.compare_parts(class, left.clone(), right.clone(), &mut |sema, left, right, span| {
                let order =
                    sema.binary_operator(Operator::Spaceship, Operand::Value(left), Operand::Value(right), span)?;
                let Some(strength) = sema.strength_of(order.ty) else {
                    fail!(sema, span, "its '<=>' gives '{}', which is no comparison category", sema.show(order.ty));
                };
                weakest = weakest.min(strength);
                Ok(Vec::new())
            })?;
            let result = self.ordering_type(weakest, span)?;
            self.program[function].ty = self.with_signature(ty, |signature| signature.result = result);
        }
        Ok(self.program.signature(function).result)
    }

    fn compare_parts(
        &mut self,
        class: ClassId,
        left: Expr,
        right: Expr,
        compare: Compare<'_, 'a>,
    ) -> Result<Vec<Stmt>> {
        let mut statements = Vec::new();
        for base in self.program[class].bases.clone() {
            let [left, right] =
                [&left, &right].map(|side| self.base_subobject(side.clone(), base.class, base.is_virtual));
            statements.extend(compare(self, left, right, base.span)?);
        }
        for field in self.program[class].fields.clone() {
            let Field { ty, span, .. } = self.program[field];
            if self.program.types.is_reference(ty)
                || self.program[class].is_union()
                || self.anonymous_class(field).is_some()
            {
                fail!(self, span, "a reference or a member of a union cannot be compared by default");
            }
            if !self.is_padding_field(field) {
                let [left, right] = [&left, &right].map(|side| self.field_of(side.clone(), field, span));
                statements.extend(self.compare_elements(left, right, span, compare)?);
            }
        }
        Ok(statements)
    }

    fn compare_elements(&mut self, left: Expr, right: Expr, span: Span, compare: Compare<'_, 'a>) -> Result<Vec<Stmt>> {
        if self.program.types.element(left.ty).is_none() {
            return compare(self, left, right, span);
        }
        self.for_each_pair(left, right, span, |sema, left, right| sema.compare_elements(left, right, span, compare))
            .map(|each| vec![each])
    }

    fn unless_equal(&mut self, left: Expr, right: Expr, span: Span) -> Result<Vec<Stmt>> {
        let equal = self.binary_operator(Operator::Equal, Operand::Value(left), Operand::Value(right), span)?;
        let equal = Operand::Value(self.convert_to_bool(equal)?);
        let condition = self.unary_operator(Operator::Not, equal, Yields::Target, span)?;
        let then = vec![self.returning(Type::BOOL, Self::boolean(false, span))?];
        Ok(vec![Stmt { kind: StmtKind::If { condition, then, otherwise: Vec::new() }, span }])
    }

    /// A subobject without `<=>` is ordered by `==` and `<`, if the result type says how strongly [class.spaceship].
    fn unless_equivalent(&mut self, result: Type, left: Expr, right: Expr, span: Span) -> Result<Vec<Stmt>> {
        let three_way = |sema: &mut Self| {
            sema.binary_operator(Operator::Spaceship, Operand::Value(left.clone()), Operand::Value(right.clone()), span)
        };
        let order = match self.strength_of(result) {
            Some(strength) if self.observe(|sema| sema.on_trial(three_way)).0.is_err() => {
                self.order_by_relations(strength, &left, &right, span)?
            }
            _ => three_way(self)?,
        };
        let initializer = self.initialize(result, Init::Direct(vec![Operand::Value(order)]), span)?;
        let name = self.intern("order");
        let variable = self.add_variable(name, result, Storage::Automatic, span);
        self.program.assign_role(variable, VariableRole::Order);
        let order = Expr::lvalue(ExprKind::Variable(variable), result, span);
        let zero = Operand::Value(Expr::prvalue(ExprKind::Integer(0), Type::INT, span));
        let differs = self.binary_operator(Operator::NotEqual, Operand::Value(order.clone()), zero, span)?;
        let test = StmtKind::If {
            condition: self.convert_to_bool(differs)?,
            then: vec![self.returning(result, order)?],
            otherwise: Vec::new(),
        };
        let block = [StmtKind::Declare { variable, initializer }, test].map(|kind| Stmt { kind, span });
        Ok(vec![Stmt { kind: StmtKind::Block(block.into()), span }])
    }

    fn returning(&mut self, result: Type, value: Expr) -> Result<Stmt> {
        let (span, value) = (value.span, Some(self.copy_initialize(result, Operand::Value(value))?));
        Ok(Stmt { kind: StmtKind::Return { value, named_value: None }, span })
    }
}
