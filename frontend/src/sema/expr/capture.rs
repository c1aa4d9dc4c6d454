//! What a lambda captures: each local that it uses becomes a member of its class [expr.prim.lambda.capture].

use rustc_hash::FxHashMap;

use crate::sema::prelude::*;
use crate::syntax::tree::CaptureMode;
use crate::token::{Keyword, Punctuator, Token, TokenKind};

pub(in crate::sema) struct Captures {
    default: Option<CaptureMode>,
    is_mutable: bool,
    /// What the lambda stands in.
    enclosing: Owner,
    pub enclosing_this: Option<Type>,
    captures: Vec<Capture>,
}

struct Capture {
    /// Absent for `this`.
    variable: Option<VariableId>,
    field: FieldId,
    /// Present for `[name = value]`.
    initializer: Option<Expr>,
}

impl Captures {
    pub fn new(lambda: &tree::Lambda<'_>, enclosing: Owner, enclosing_this: Option<Type>) -> Captures {
        Captures {
            default: lambda.default_capture,
            is_mutable: lambda.modifiers.contains(Modifiers::MUTABLE),
            enclosing,
            enclosing_this,
            captures: Vec::new(),
        }
    }

    pub fn is_stateless(&self) -> bool {
        self.default.is_none() && self.captures.is_empty()
    }

    fn field(&self, variable: Option<VariableId>) -> Option<FieldId> {
        self.captures.iter().find(|capture| capture.variable == variable).map(|capture| capture.field)
    }
}

impl<'a> Sema<'a> {
    /// The class of the lambda in whose body analysis stands.
    pub(in crate::sema) fn enclosing_closure(&self) -> Option<ClassId> {
        self.closure_of(self.owner())
    }

    fn closure_of(&self, owner: Owner) -> Option<ClassId> {
        let Owner::Function(function) = owner else { return None };
        let entity = &self.program[function];
        entity.class().filter(|&class| {
            self.program[class].closure.is_some() && entity.name == FunctionName::Operator(Operator::Call)
        })
    }

    pub(super) fn explicit_captures(
        &mut self,
        class: ClassId,
        lambda: &'a tree::Lambda<'a>,
        scope: ScopeId,
    ) -> Result<()> {
        for capture in lambda.captures {
            match (capture.name, capture.initializer) {
                (None, _) => _ = self.capture_this(class, capture.mode, capture.span)?,
                (Some(name), Some(initializer)) => self.init_capture(class, name, capture.mode, initializer, scope)?,
                (Some(name), None) => {
                    let segment =
                        tree::Segment { id: tree::Id::Identifier(name.name), arguments: None, span: name.span };
                    let found = self.find(None, &segment, name.position, Filter::Any)?;
                    let entity = if capture.is_expansion {
                        found.members[0].entity
                    } else {
                        self.bound_entity(found.members[0].entity, name.span)?
                    };
                    // g++ lets this pass, and the body then uses the variable itself.
                    if matches!(entity, Entity::Variable(variable) if !self.program[variable].is_automatic()) {
                        self.warn("static-capture", name.span, "this is not a local variable, so it is not captured");
                        continue;
                    }
                    let Some(variables) = self.locals_in(entity) else {
                        fail!(
                            self,
                            name.span,
                            "only a local variable can be captured, and '{}' is not one",
                            self.show(name.name)
                        );
                    };
                    variables.into_iter().try_for_each(|variable| {
                        self.capture_variable(class, variable, capture.mode, name.span).map(drop)
                    })?;
                }
            }
        }
        Ok(())
    }

    /// The automatic variable, or the pack of them, that a name stands for.
    fn locals_in(&self, entity: Entity) -> Option<Vec<VariableId>> {
        match entity {
            Entity::Variable(variable) if self.program[variable].is_automatic() => Some(vec![variable]),
            Entity::Pack(pack) => {
                Some(self.scopes.packs[pack].iter().filter_map(|&element| self.locals_in(element)).flatten().collect())
            }
            _ => None,
        }
    }

    fn init_capture(
        &mut self,
        class: ClassId,
        name: tree::Identifier,
        mode: CaptureMode,
        initializer: tree::Initializer<'a>,
        scope: ScopeId,
    ) -> Result<()> {
        let declared =
            if mode == CaptureMode::Reference { self.program.types.lvalue_reference(Type::AUTO) } else { Type::AUTO };
        let variable = self.add_variable(name.name, declared, Storage::Automatic, name.span);
        let init = self.variable_init(variable, Some(initializer))?;
        let ty = self.program[variable].ty;
        let initializer = self.initialize(ty, init, name.span)?;
        self.add_capture(class, Some(variable), ty, initializer, name.span)?;
        self.in_scope(scope, |sema| sema.declare_unique(name, Entity::Variable(variable)))
    }

    /// A generic lambda is laid out before its body is analysed, so it captures every local that the body names.
    pub(super) fn capture_all_named(&mut self, class: ClassId, lambda: &tree::Lambda<'a>) -> Result<()> {
        let Some(mode) = self.closures[&class].default else { return Ok(()) };
        for (token, is_qualified) in self.free_words(lambda) {
            let this_class = self.context.this.and_then(|this| self.class_of(this));
            let found = match (token.kind, is_qualified, this_class) {
                (TokenKind::Identifier(name), false, _) | (TokenKind::Identifier(name), true, Some(_)) => {
                    let (qualifier, name) =
                        (this_class.filter(|_| is_qualified).map(Qualifier::Class), FunctionName::Identifier(name));
                    self.silently(|sema| sema.lookup_in(qualifier, name, lambda.body.start, Filter::Any, token.span))
                        .unwrap_or_default()
                }
                _ => Found::default(),
            };
            let needs_object = |member: &Declared| {
                member.class.is_some() && (member.entity.is_function() || matches!(member.entity, Entity::Field(_)))
            };
            if (token.kind == TokenKind::Keyword(Keyword::This) || found.members.iter().any(needs_object))
                && self.context.this.is_some()
                && self.can_reach(self.owner(), None)
            {
                self.capture_this(class, CaptureMode::Reference, token.span)?;
            }
            for variable in found.entity().and_then(|entity| self.locals_in(entity)).unwrap_or_default() {
                let ty = self.program[variable].ty;
                let is_available = self.constant_value(variable, token.span).is_none()
                    && !self.has_placeholder(ty)
                    && self.can_reach(self.owner(), Some(variable));
                if is_available && (mode == CaptureMode::Reference || self.is_copyable(ty, token.span)) {
                    self.capture_variable(class, variable, mode, token.span)?;
                }
            }
        }
        Ok(())
    }

    /// Each `this` and name in a lambda's body that is not plainly its own, unevaluated or a member of something, with
    /// whether `::` precedes it.
    fn free_words(&self, lambda: &tree::Lambda<'a>) -> Vec<(Token, bool)> {
        use Keyword::{Alignof, Decltype, Noexcept, Sizeof};
        use Punctuator::{Arrow, ColonColon, Dot, LeftBrace, LeftParen};
        let (tokens, body) = (self.tokens, lambda.body);
        let parameters = lambda.suffix.iter().flat_map(|suffix| suffix.parameters);
        // Each name that is declared inside, with the token at which its scope ends.
        let mut own: FxHashMap<Name, usize> = parameters
            .filter_map(|parameter| Some((parameter.declarator.identifier()?.name, body.end as usize)))
            .collect();
        let (mut closers, mut words) = (vec![(body.end as usize, body.end as usize)], Vec::new());
        let mut unevaluated_until = 0;
        for index in body.start as usize..body.end as usize {
            closers.pop_if(|&mut (closer, _)| closer == index);
            match (tokens.get(index - 1).kind, tokens.get(index).kind) {
                _ if index < unevaluated_until => {}
                (TokenKind::Keyword(Alignof | Decltype | Noexcept | Sizeof), TokenKind::Punctuator(LeftParen)) => {
                    unevaluated_until = tokens.matching(index);
                }
                (TokenKind::Keyword(Sizeof), TokenKind::Identifier(_)) => {}
                (_, TokenKind::Punctuator(LeftBrace | LeftParen)) => {
                    closers.push((tokens.matching(index), self.end_of_scope(index)))
                }
                (TokenKind::Punctuator(Dot | Arrow), _) => {}
                (TokenKind::Punctuator(ColonColon), _) => words.push((tokens.get(index), true)),
                (_, TokenKind::Identifier(name)) if own.get(&name).is_some_and(|&end| index < end) => {}
                (_, TokenKind::Identifier(name)) if self.is_plainly_declared(index) => {
                    own.extend(closers.last().map(|&(_, end)| (name, end)));
                }
                (_, TokenKind::Identifier(_) | TokenKind::Keyword(Keyword::This)) => {
                    words.push((tokens.get(index), false))
                }
                _ => {}
            }
        }
        words
    }

    /// How far a name reaches that is declared in these brackets: from the head of a statement, into its body.
    fn end_of_scope(&self, opener: usize) -> usize {
        let (tokens, closer) = (self.tokens, self.tokens.matching(opener));
        if !matches!(tokens.get(opener - 1).kind, TokenKind::Keyword(Keyword::Catch | Keyword::For | Keyword::If)) {
            return closer;
        }
        let is_end = |&index: &usize| {
            matches!(
                tokens.get(index).kind,
                TokenKind::Punctuator(Punctuator::Semicolon | Punctuator::LeftBrace | Punctuator::RightBrace)
            )
        };
        match (closer..tokens.len()).find(is_end) {
            Some(end) if tokens.get(end).kind == TokenKind::Punctuator(Punctuator::LeftBrace) => tokens.matching(end),
            end => end.unwrap_or(closer),
        }
    }

    /// Whether the tokens before a name can only be those of its declaration: `T x`, `auto &&x` or `auto [w, x]`.
    fn is_plainly_declared(&self, name: usize) -> bool {
        use Keyword::{Auto, Bool, Char, Const, Double, Float, Int, Long, Short, Signed, Unsigned, Void};
        use Punctuator::{Ampersand, AndAnd, Comma, LeftBracket, Star};
        let before = |index: usize| self.tokens.range(0..index).rev().map(|token| token.kind);
        let follows_type = |index: usize| {
            let is_declarator = |kind: &TokenKind| matches!(kind, TokenKind::Punctuator(Ampersand | AndAnd | Star));
            matches!(
                before(index).find(|kind| !is_declarator(kind)),
                Some(TokenKind::Keyword(
                    Auto | Bool | Char | Const | Double | Float | Int | Long | Short | Signed | Unsigned | Void
                ))
            )
        };
        let is_listed = |kind: &TokenKind| matches!(kind, TokenKind::Identifier(_) | TokenKind::Punctuator(Comma));
        // A bound on the search keeps long lists of arguments linear.
        let opener = name - 1 - before(name).take(32).take_while(is_listed).count();
        let is_bound = self.tokens.get(opener).kind == TokenKind::Punctuator(LeftBracket)
            && before(opener).find(|kind| !matches!(kind, TokenKind::Punctuator(Ampersand | AndAnd)))
                == Some(TokenKind::Keyword(Auto));
        matches!(self.tokens.get(name - 1).kind, TokenKind::Identifier(_)) || follows_type(name) || is_bound
    }

    fn is_copyable(&mut self, ty: Type, span: Span) -> bool {
        let source = self.lvalue_placeholder(ty, span);
        self.on_trial(|sema| sema.copy_of(source.ty, source)).is_ok()
    }

    /// Whether code in `owner` can use a local, or `this`, through the lambdas in between.
    fn can_reach(&self, owner: Owner, variable: Option<VariableId>) -> bool {
        let is_own = variable.is_some_and(|variable| self.program[variable].owner == owner);
        is_own
            || match self.closure_of(owner).map(|class| &self.closures[&class]) {
                Some(lambda) => {
                    lambda.field(variable).is_some()
                        || (lambda.default.is_some() && self.can_reach(lambda.enclosing, variable))
                }
                None => variable.is_none(),
            }
    }

    /// A local of an enclosing function, as it is reached from here.
    pub(super) fn captured_variable(&mut self, variable: VariableId, span: Span) -> Result<Expr> {
        let Variable { name, span: declared_at, .. } = self.program[variable];
        let closure = self.enclosing_closure();
        if let Some(field) = closure.and_then(|class| self.closures[&class].field(Some(variable))) {
            return self.capture_access(field, span);
        }
        // Reading a constant needs no capture, and only later is it known whether this use is a read.
        if self.constant_value(variable, span).is_some() {
            return self.static_copy(variable, span);
        }
        if let Some((class, mode)) = closure
            .filter(|&class| !self.program[class].is_complete())
            .and_then(|class| Some((class, self.closures[&class].default?)))
        {
            let field = self.capture_variable(class, variable, mode, span)?;
            return self.capture_access(field, span);
        }
        if self.program[variable].is(VariableProperties::CONSTEXPR) {
            return self.static_copy(variable, span);
        }
        Err(self.reject(|sema| {
            let name = sema.show(name);
            match closure {
                Some(_) => Diagnostic::error(span, format!("the lambda does not capture '{name}'"))
                    .help(format!("name it between the brackets: '[{name}]' or '[&{name}]'")),
                None => Diagnostic::error(span, format!("'{name}' is a local of another function"))
                    .note(declared_at, "declared here"),
            }
        }))
    }

    pub(super) fn captured_this(&mut self, class: ClassId, span: Span) -> Result<Expr> {
        let lambda = &self.closures[&class];
        if lambda.field(None).is_none() && (lambda.default.is_none() || self.program[class].is_complete()) {
            return Err(self.report(
                Diagnostic::error(span, "the lambda does not capture 'this'")
                    .help("name it between the brackets: '[this]'"),
            ));
        }
        let field = self.capture_this(class, CaptureMode::Reference, span)?;
        let captured = self.capture_access(field, span)?;
        if self.class_of(captured.ty).is_some() { self.address_of(captured, span) } else { self.rvalue(captured) }
    }

    fn capture_access(&mut self, field: FieldId, span: Span) -> Result<Expr> {
        let Owner::Function(function) = self.owner() else { return Err(Failed) };
        let closure =
            Expr { ty: self.this_type(function).ok_or(Failed)?, ..self.own_object(self.program[field].class, span) };
        Ok(self.field_of(closure, field, span))
    }

    fn capture_this(&mut self, class: ClassId, mode: CaptureMode, span: Span) -> Result<FieldId> {
        let lambda = &self.closures[&class];
        let Some(this) = lambda.enclosing_this else { fail!(self, span, "there is no 'this' to capture here") };
        if let Some(field) = lambda.field(None) {
            return Ok(field);
        }
        if mode == CaptureMode::Reference {
            let pointer = self.program.types.pointer(this);
            return self.add_capture(class, None, pointer, None, span);
        }
        let seen = if lambda.is_mutable { this } else { this.with(Qualifiers::CONST) };
        self.closures.entry(class).and_modify(|lambda| lambda.enclosing_this = Some(seen));
        self.add_capture(class, None, this, None, span)
    }

    fn capture_variable(
        &mut self,
        class: ClassId,
        variable: VariableId,
        mode: CaptureMode,
        span: Span,
    ) -> Result<FieldId> {
        if let Some(field) = self.closures[&class].field(Some(variable)) {
            return Ok(field);
        }
        let declared = self.program.types.without_reference(self.program[variable].ty);
        if mode == CaptureMode::Copy && self.has_variable_size(declared) {
            fail!(self, span, "a variable-length array can be captured only by reference");
        }
        for length in self.variable_bounds(declared) {
            self.capture_variable(class, length, CaptureMode::Copy, span)?;
        }
        let ty = match mode {
            CaptureMode::Copy if !self.program.types.is_function(declared) => declared,
            _ => self.program.types.lvalue_reference(self.type_seen_from(
                self.closures[&class].enclosing,
                variable,
                declared,
            )),
        };
        self.add_capture(class, Some(variable), ty, None, span)
    }

    /// A local is const inside a lambda that holds a copy of it and is not `mutable`.
    pub(super) fn type_seen_from(&self, owner: Owner, variable: VariableId, declared: Type) -> Type {
        let Some(lambda) = self
            .closure_of(owner)
            .filter(|_| self.program[variable].owner != owner)
            .map(|class| &self.closures[&class])
        else {
            return declared;
        };
        let is_copy = lambda.field(Some(variable)).map_or(lambda.default == Some(CaptureMode::Copy), |field| {
            !self.program.types.is_reference(self.program[field].ty)
        });
        match (is_copy, lambda.is_mutable) {
            (true, true) => declared,
            (true, false) => self.program.types.qualify(declared, Qualifiers::CONST),
            (false, _) => self.type_seen_from(lambda.enclosing, variable, declared),
        }
    }

    fn add_capture(
        &mut self,
        class: ClassId,
        variable: Option<VariableId>,
        ty: Type,
        initializer: Option<Expr>,
        span: Span,
    ) -> Result<FieldId> {
        self.require_object_type(ty, span)?;
        let name = variable.map(|variable| self.program[variable].name).unwrap_or_else(|| self.intern("captured_this"));
        let field = self.add_field(class, name, ty, span);
        self.closures.entry(class).and_modify(|lambda| lambda.captures.push(Capture { variable, field, initializer }));
        Ok(field)
    }

    /// Initialises each capture where the lambda stands, which may make an outer lambda capture it too.
    pub(super) fn capture_initializers(&mut self, class: ClassId, span: Span) -> Result<Vec<(FieldId, Expr)>> {
        let captures = self.closures.get_mut(&class).into_iter().flat_map(|lambda| &mut lambda.captures);
        let captures: Vec<_> =
            captures.map(|capture| (capture.variable, capture.field, capture.initializer.take())).collect();
        let initialize = |(variable, field, initializer): (Option<VariableId>, FieldId, Option<Expr>)| {
            let ty = self.program[field].ty;
            self.use_destructor(ty, span)?;
            let source = match (initializer, variable) {
                (Some(initializer), _) => return Ok((field, initializer)),
                (None, Some(variable)) => self.variable_expr(variable, self.program[field].span)?,
                (None, None) if self.class_of(ty).is_some() => self.this_object(span)?,
                (None, None) => self.this_pointer(span)?,
            };
            Ok((field, self.copy_of(ty, source)?))
        };
        captures.into_iter().map(initialize).collect()
    }

    /// An object for a constant local that is out of reach.
    fn static_copy(&mut self, variable: VariableId, span: Span) -> Result<Expr> {
        let Variable { name, ty, properties, value, .. } = self.program[variable].clone();
        let copy = self.add_variable(name, ty, Storage::Static, span);
        (self.program[copy].properties, self.program[copy].value) = (properties, value);
        self.variable_expr(copy, span)
    }
}
