//! Records the dependent expressions in a template's signature, by which it is mangled and told from others.

use super::arguments::Written;
use crate::sema::prelude::*;
use crate::syntax::tree::ExprKind as Syntax;

/// An operation with its operands.
type Applied = (SymbolicOperation, Vec<TemplateArgument>);

impl<'a> Sema<'a> {
    /// The expression as written, if it depends on an open template parameter.
    pub(in crate::sema) fn dependent_expression(&mut self, written: &'a tree::Expr<'a>) -> Result<Option<SymbolicId>> {
        if !self.context.is_pattern {
            return Ok(None);
        }
        match self.observe(|sema| sema.symbolic(written)) {
            (Ok(TemplateArgument::Symbolic(id)), observed) if observed.is_dependent => Ok(Some(id)),
            (outcome, _) => outcome.map(|_| None),
        }
    }

    /// The same for the operand of `decltype`, where parentheses around a name matter.
    pub(in crate::sema) fn dependent_operand(&mut self, written: &'a tree::Expr<'a>) -> Result<Option<SymbolicId>> {
        let Some(id) = self.dependent_expression(written)? else { return Ok(None) };
        if !matches!(written.kind, Syntax::Parenthesized(_)) || !self.program.types[id].is_name() {
            return Ok(Some(id));
        }
        let operands = self.program.types.intern_arguments(&[TemplateArgument::Symbolic(id)]);
        Ok(Some(self.program.types.intern_symbolic(Symbolic::Operation(SymbolicOperation::Parenthesized, operands))))
    }

    /// Arguments for a template that is not known yet.
    pub(in crate::sema) fn symbolic_arguments(&mut self, list: &[tree::TemplateArgument<'a>]) -> Result<Arguments> {
        let written = self.written_arguments(list)?;
        let arguments: Vec<_> = written.into_iter().map(|argument| self.as_symbolic_operand(argument)).collect();
        Ok(self.program.types.intern_arguments(&arguments))
    }

    pub(super) fn as_symbolic_operand(&mut self, written: Written) -> TemplateArgument {
        match written {
            Written::Resolved(argument) | Written::Constant(argument, _) => self.noted(argument),
            Written::Injected(ty, _) => self.noted(TemplateArgument::Type(ty)),
            Written::Value(Operand::Value(value)) => {
                self.operation(SymbolicOperation::Literal, &[TemplateArgument::Type(value.ty)])
            }
            Written::Value(_) => self.operation(SymbolicOperation::Braced, &[]),
        }
    }

    fn noted(&mut self, argument: TemplateArgument) -> TemplateArgument {
        self.observed.is_dependent |= self.program.types.is_dependent_argument(argument);
        argument
    }

    pub(super) fn operation(
        &mut self,
        operation: SymbolicOperation,
        operands: &[TemplateArgument],
    ) -> TemplateArgument {
        let operands = self.program.types.intern_arguments(operands);
        self.symbolic_argument(Symbolic::Operation(operation, operands))
    }

    fn symbolic_argument(&mut self, symbolic: Symbolic) -> TemplateArgument {
        TemplateArgument::Symbolic(self.program.types.intern_symbolic(symbolic))
    }

    pub(super) fn symbolic(&mut self, written: &'a tree::Expr<'a>) -> Result<TemplateArgument> {
        use SymbolicOperation as Operation;
        let (operation, operands) = match written.kind {
            Syntax::Parenthesized(inner) | Syntax::Designated(_, inner) | Syntax::Expansion(inner) => {
                return self.symbolic(inner);
            }
            Syntax::Name(path) => return self.symbolic_path(path, false),
            Syntax::This => {
                self.observed.is_dependent |= self.context.this.is_some_and(|this| self.is_open(this));
                return Ok(self.symbolic_argument(Symbolic::This));
            }
            Syntax::Number(_)
            | Syntax::Character(_)
            | Syntax::String(_)
            | Syntax::Bool(_)
            | Syntax::Nullptr
            | Syntax::ConvertVector(..)
            | Syntax::Assembly(_)
            | Syntax::GnuNull => return self.symbolic_literal(written),
            Syntax::Prefix(operator, operand) => (Operation::Operator(operator), vec![self.symbolic(operand)?]),
            Syntax::Postfix(operator, operand) => (Operation::Postfix(operator), vec![self.symbolic(operand)?]),
            Syntax::Binary(operator, left, right) => {
                (Operation::Operator(operator), self.symbolic_each([left, right])?)
            }
            Syntax::Conditional(condition, then, otherwise) => {
                (Operation::Conditional, self.symbolic_each([condition, then, otherwise])?)
            }
            Syntax::Call(callee, arguments) => self.symbolic_call(callee, arguments)?,
            Syntax::Construct(specifiers, initializer) => self.symbolic_construction(specifiers, initializer)?,
            Syntax::Member { object, is_arrow, name } => {
                (Operation::Member { is_arrow }, vec![self.symbolic(object)?, self.member_name(name)?])
            }
            Syntax::Cast(kind, ty, operand) => {
                (Operation::Cast(kind), vec![self.symbolic_type(ty)?, self.symbolic(operand)?])
            }
            Syntax::Sizeof(operand) => (Operation::Sizeof, vec![self.symbolic_operand(operand)?]),
            Syntax::Alignof(operand) => (Operation::Alignof, vec![self.symbolic_operand(operand)?]),
            Syntax::Typeid(operand) => (Operation::Typeid, vec![self.symbolic_operand(operand)?]),
            Syntax::SizeofPack(path) => {
                let elements = self.pack_elements(path)?;
                match elements.iter().find_map(|&element| self.expansion_pattern(element)) {
                    Some(pack) => {
                        let pack = self.noted(pack);
                        (Operation::SizeofPack, vec![self.parameter_pack(path).unwrap_or(pack)])
                    }
                    None => return Ok(TemplateArgument::Integer { ty: Type::SIZE, value: elements.len() as i64 }),
                }
            }
            Syntax::Noexcept(operand) => (Operation::Noexcept, vec![self.symbolic(operand)?]),
            Syntax::New(new) => {
                let is_braced = matches!(new.initializer, Some(tree::Initializer::List(_)));
                (Operation::New { is_global: new.is_global, is_braced }, self.symbolic_new(new)?)
            }
            Syntax::Delete { is_global, is_array, operand } => {
                (Operation::Delete { is_global, is_array }, vec![self.symbolic(operand)?])
            }
            Syntax::Throw(operand) => (Operation::Throw, self.symbolic_each(operand)?),
            Syntax::Braced(items) => (Operation::Braced, self.symbolic_list(items)?),
            Syntax::Fold { operator, left, right } => self.symbolic_fold(operator, left, right)?,
            Syntax::Trait(question, operands) => (
                Operation::Trait(question),
                self.symbolic_arguments(operands).map(|operands| self.program.types[operands].to_vec())?,
            ),
            Syntax::BitCast(ty, source) => (Operation::Literal, vec![self.symbolic_type(ty)?, self.symbolic(source)?]),
            Syntax::VaArg(_, ty) | Syntax::Offsetof(ty, _) => (Operation::Literal, vec![self.symbolic_type(ty)?]),
            Syntax::Requires(suffix, requirements)
                if let Ok(operands) =
                    self.silently(|sema| sema.symbolic_requirements(suffix, requirements, written.span)) =>
            {
                self.observed.is_dependent = true;
                (Operation::Requires, operands)
            }
            // It is never the same as another, so its place stands for it.
            Syntax::Requires(..) | Syntax::Lambda(_) if self.options.standard >= 2020 => {
                self.observed.is_dependent = true;
                return Ok(self.operation(
                    Operation::Braced,
                    &[TemplateArgument::Integer { ty: Type::UNSIGNED, value: written.position.into() }],
                ));
            }
            Syntax::Yield(_) => fail!(self, written.span, "'co_yield' can stand only in the body of a function"),
            Syntax::Requires(..) | Syntax::Lambda(_) | Syntax::Statements(_) => {
                fail!(self, written.span, "in C++17 a lambda cannot stand in a template's signature")
            }
        };
        Ok(self.operation(operation, &operands))
    }

    fn symbolic_each(
        &mut self,
        operands: impl IntoIterator<Item = &'a tree::Expr<'a>>,
    ) -> Result<Vec<TemplateArgument>> {
        operands.into_iter().map(|operand| self.symbolic(operand)).collect()
    }

    /// Only a function that is called may be left for the instance to find by its arguments.
    fn symbolic_path(&mut self, path: &tree::Path<'a>, is_called: bool) -> Result<TemplateArgument> {
        let (qualifier, name) = (self.resolve_qualifier(path)?, self.function_name(path.last.id, path.span)?);
        let found = self.lookup_in(qualifier, name, path.position, Filter::Any, path.span)?;
        let is_deferred = matches!(qualifier, Some(Qualifier::Dependent(_))) || (is_called && qualifier.is_none());
        let (ty, target) = match found.entity() {
            None if !is_deferred && self.is_checking_template() => {
                return self
                    .found_operand(path, qualifier, name, found)
                    .and_then(|_| self.unresolved_name(path, qualifier));
            }
            Some(Entity::Template(concept))
                if self.concept_constraint(concept).is_some()
                    && let Ok(arguments) = self.silently(|sema| sema.concept_arguments(path, None)) =>
            {
                self.noted(TemplateArgument::Pack(arguments.arguments));
                let arguments = Some(arguments.arguments);
                return Ok(self.symbolic_argument(Symbolic::Name { qualifier: None, name, arguments }));
            }
            Some(entity) if self.is_dependent_entity(entity) => return self.symbolic_name(path, qualifier, &found),
            Some(Entity::Variable(id)) if !self.program[id].is_automatic() => {
                (self.program[id].ty, Addressed::Variable(id))
            }
            Some(Entity::Field(id)) if qualifier.is_some() => (self.program[id].ty, Addressed::Field(id)),
            Some(Entity::Field(_)) if self.context.this.is_some() => {
                let this = self.symbolic_argument(Symbolic::This);
                let object = self.operation(SymbolicOperation::Operator(Operator::Star), &[this]);
                let member = self.unresolved_name(path, None)?;
                return Ok(self.operation(SymbolicOperation::Member { is_arrow: false }, &[object, member]));
            }
            Some(Entity::Enumerator(id, index)) => {
                let value = self.program[id].enumerators[index as usize].1 as i64;
                return Ok(TemplateArgument::Integer { ty: self.program[id].ty, value });
            }
            _ => return self.symbolic_name(path, qualifier, &found),
        };
        Ok(TemplateArgument::Address { ty: self.program.types.lvalue_reference(ty), target })
    }

    fn symbolic_call(&mut self, callee: &'a tree::Expr<'a>, arguments: &'a [tree::Expr<'a>]) -> Result<Applied> {
        let callee =
            if let Syntax::Name(path) = callee.kind { self.symbolic_path(path, true)? } else { self.symbolic(callee)? };
        let operation = match callee {
            TemplateArgument::Type(_) => SymbolicOperation::Construct,
            _ => SymbolicOperation::Operator(Operator::Call),
        };
        Ok((operation, [vec![callee], self.symbolic_list(arguments)?].concat()))
    }

    fn symbolic_construction(
        &mut self,
        specifiers: &tree::Specifiers<'a>,
        initializer: tree::Initializer<'a>,
    ) -> Result<Applied> {
        let ty = TemplateArgument::Type(self.specified_type(specifiers)?);
        let operation = match initializer {
            tree::Initializer::List(_) => SymbolicOperation::ConstructBraced,
            _ => SymbolicOperation::Construct,
        };
        Ok((operation, [vec![self.noted(ty)], self.symbolic_initializer(initializer)?].concat()))
    }

    fn symbolic_fold(
        &mut self,
        operator: Operator,
        left: Option<&'a tree::Expr<'a>>,
        right: Option<&'a tree::Expr<'a>>,
    ) -> Result<Applied> {
        let (mut operands, mut is_left) = (Vec::new(), true);
        for (side, is_before) in [(left, true), (right, false)] {
            let Some(side) = side else { continue };
            let expanded = self.try_expand(|sema| sema.symbolic(side))?;
            is_left &= !(is_before && expanded.found_pack);
            operands.push(expanded.elements.last().map_or(TemplateArgument::Pack(Arguments::EMPTY), |&(last, _)| last));
        }
        Ok((SymbolicOperation::Fold { operator, is_left }, operands))
    }

    fn symbolic_literal(&mut self, written: &'a tree::Expr<'a>) -> Result<TemplateArgument> {
        let value = self.unevaluated(|sema| sema.expression(written))?;
        let ty = TemplateArgument::Type(value.ty);
        Ok(match value.kind {
            ExprKind::Integer(constant) => TemplateArgument::Integer { ty: value.ty, value: constant as i64 },
            ExprKind::Zero => TemplateArgument::Null(value.ty),
            ExprKind::Float(bits) => {
                let [high, low] = [bits >> 64, bits]
                    .map(|word| TemplateArgument::Integer { ty: Type::UNSIGNED_LONG, value: word as i64 });
                self.operation(SymbolicOperation::Literal, &[ty, high, low])
            }
            ExprKind::String(bytes) => {
                let element = self.program.types.innermost_element(value.ty);
                let unit = |bytes: &[u8]| bytes.iter().rev().fold(0, |unit, &byte| unit << 8 | i64::from(byte));
                let units = bytes.chunks(self.program.size_of(element) as usize);
                let operands =
                    [ty].into_iter().chain(units.map(|it| TemplateArgument::Integer { ty: element, value: unit(it) }));
                self.operation(SymbolicOperation::Literal, &operands.collect::<Vec<_>>())
            }
            _ => self.operation(SymbolicOperation::Literal, &[ty]),
        })
    }

    pub(super) fn symbolic_name(
        &mut self,
        path: &tree::Path<'a>,
        qualifier: Option<Qualifier>,
        found: &Found,
    ) -> Result<TemplateArgument> {
        if self.names_type(found) {
            let ty = self.found_type(found, &path.last)?;
            return Ok(self.noted(TemplateArgument::Type(ty)));
        }
        match found.entity().map(|entity| self.bound_entity(entity, path.span)).transpose()? {
            Some(Entity::Argument(argument, _)) => Ok(self.noted(argument)),
            Some(Entity::Parameter { index, ty }) => {
                self.noted(TemplateArgument::Type(ty));
                Ok(self.function_parameter(path, index))
            }
            entity => {
                self.observed.is_dependent |= entity.is_some_and(|entity| self.is_dependent_entity(entity));
                self.unresolved_name(path, qualifier)
            }
        }
    }

    fn function_parameter(&mut self, path: &tree::Path<'a>, index: u32) -> TemplateArgument {
        let name = FunctionName::Identifier(path.as_identifier().unwrap_or_default());
        let around = self.scopes.outwards(self.context.scope).map(|scope| &self.scopes[scope]);
        let declarators = around.skip_while(|scope| scope.get(name).next().is_none());
        let level = declarators.skip(1).take_while(|scope| scope.kind == ScopeKind::Prototype).count() as u32;
        self.symbolic_argument(Symbolic::FunctionParameter { index, level })
    }

    /// What `sizeof...` names, if that is a function's parameter.
    fn parameter_pack(&mut self, path: &tree::Path<'a>) -> Option<TemplateArgument> {
        let Entity::Pack(pack) = self.lookup_path(path, Filter::Any).ok()?.entity()? else { return None };
        let &Entity::Parameter { index, .. } = self.scopes.packs[pack].last()? else { return None };
        Some(self.function_parameter(path, index))
    }

    /// The name after `.` or `->`. A scope or a class in it may be one that only the object's type knows.
    fn member_name(&mut self, path: &'a tree::Path<'a>) -> Result<TemplateArgument> {
        if let tree::Id::Destructor(name) = path.last.id {
            let class = tree::Path { last: tree::Segment { id: tree::Id::Identifier(name), ..path.last }, ..*path };
            if let Ok(ty) = self.silently(|sema| sema.named_type(&class, Filter::Scopes)) {
                let ty = self.noted(TemplateArgument::Type(ty));
                return Ok(self.operation(SymbolicOperation::Operator(Operator::Complement), &[ty]));
            }
        }
        let qualifier =
            if path.is_qualified() { self.silently(|sema| sema.resolve_qualifier(path)).ok().flatten() } else { None };
        self.unresolved_name(path, qualifier)
    }

    pub(super) fn unresolved_name(
        &mut self,
        path: &tree::Path<'a>,
        qualifier: Option<Qualifier>,
    ) -> Result<TemplateArgument> {
        self.observed.is_dependent |= matches!(qualifier, Some(Qualifier::Dependent(_)));
        let qualifier = qualifier.map(|qualifier| match qualifier {
            Qualifier::Namespace(namespace) => SymbolicQualifier::Namespace(namespace),
            Qualifier::Class(class) => SymbolicQualifier::Type(self.program[class].ty),
            Qualifier::Enum(id) => SymbolicQualifier::Type(self.program[id].ty),
            Qualifier::Dependent(ty) => SymbolicQualifier::Type(ty),
        });
        let name = self.function_name(path.last.id, path.span)?;
        let arguments = path.last.arguments.map(|arguments| self.symbolic_arguments(arguments)).transpose()?;
        Ok(self.symbolic_argument(Symbolic::Name { qualifier, name, arguments }))
    }

    fn symbolic_type(&mut self, written: &tree::TypeId<'a>) -> Result<TemplateArgument> {
        let ty = self.type_with_placeholder(written)?;
        Ok(self.noted(TemplateArgument::Type(ty)))
    }

    fn symbolic_operand(&mut self, operand: tree::TemplateArgument<'a>) -> Result<TemplateArgument> {
        match operand {
            tree::TemplateArgument::Type(ty) => self.symbolic_type(ty),
            tree::TemplateArgument::Value(value) => self.symbolic(value),
            tree::TemplateArgument::Expansion(inner) => self.symbolic_operand(*inner),
        }
    }

    fn symbolic_list(&mut self, list: &'a [tree::Expr<'a>]) -> Result<Vec<TemplateArgument>> {
        let mut operands = Vec::new();
        for item in list {
            let Syntax::Expansion(pattern) = item.kind else {
                operands.push(self.symbolic(item)?);
                continue;
            };
            for (element, is_open) in self.expand_open(item.span, |sema| sema.symbolic(pattern))? {
                operands.push(if is_open { self.operation(SymbolicOperation::Expansion, &[element]) } else { element });
            }
        }
        Ok(operands)
    }

    fn symbolic_initializer(&mut self, initializer: tree::Initializer<'a>) -> Result<Vec<TemplateArgument>> {
        match initializer {
            tree::Initializer::Parenthesized(items)
            | tree::Initializer::List(&tree::Expr { kind: Syntax::Braced(items), .. }) => self.symbolic_list(items),
            _ => Ok(Vec::new()),
        }
    }

    fn symbolic_new(&mut self, new: &'a tree::New<'a>) -> Result<Vec<TemplateArgument>> {
        let placement = self.symbolic_list(new.placement)?;
        let mut operands =
            vec![TemplateArgument::Pack(self.program.types.intern_arguments(&placement)), self.symbolic_type(new.ty)?];
        if let Some(initializer) = new.initializer {
            let arguments = self.symbolic_initializer(initializer)?;
            operands.push(TemplateArgument::Pack(self.program.types.intern_arguments(&arguments)));
        }
        Ok(operands)
    }
}
