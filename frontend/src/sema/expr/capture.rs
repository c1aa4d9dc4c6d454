//! What a lambda captures: each local that it uses becomes a member of its class [expr.prim.lambda.capture].

use crate::sema::prelude::*;
use crate::syntax::tree::CaptureMode;

pub(in crate::sema) struct Captures {
    pub default: Option<CaptureMode>,
    /// The first token of its body.
    pub body: u32,
    is_mutable: bool,
    has_explicit_object: bool,
    /// What the lambda stands in.
    pub enclosing: Owner,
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
            body: lambda.body.start,
            is_mutable: lambda.modifiers.contains(Modifiers::MUTABLE),
            has_explicit_object: lambda.suffix.is_some_and(|suffix| suffix.has_explicit_object()),
            enclosing,
            enclosing_this,
            captures: Vec::new(),
        }
    }

    pub fn is_stateless(&self) -> bool {
        self.default.is_none() && self.captures.is_empty()
    }

    pub fn field(&self, variable: Option<VariableId>) -> Option<FieldId> {
        self.captures.iter().find(|capture| capture.variable == variable).map(|capture| capture.field)
    }
}

impl<'a> Sema<'a> {
    /// The class of the lambda in whose body analysis stands.
    pub(in crate::sema) fn enclosing_closure(&self) -> Option<ClassId> {
        self.closure_of(self.owner())
    }

    pub(in crate::sema) fn closure_of(&self, owner: Owner) -> Option<ClassId> {
        let Owner::Function(function) = owner else { return None };
        let entity = &self.program[function];
        entity.class().filter(|&class| {
            self.program[class].closure.is_some() && entity.name == FunctionName::Operator(Operator::Call)
        })
    }

    pub(in crate::sema) fn explicit_captures(
        &mut self,
        class: ClassId,
        lambda: &'a tree::Lambda<'a>,
        scope: ScopeId,
    ) -> Result<()> {
        for capture in lambda.captures {
            match (capture.name, capture.initializer) {
                (None, _) => _ = self.capture_this(class, capture.mode, capture.span)?,
                (Some(name), Some(initializer)) => {
                    let capture_one = |sema: &mut Self| sema.init_capture(class, name, capture.mode, initializer);
                    let entity = match capture.is_expansion {
                        true => {
                            let mut elements = self.expand(name.span, capture_one)?;
                            elements.truncate(if self.is_first_phase() { 1 } else { elements.len() });
                            Entity::Pack(self.scopes.packs.push(elements))
                        }
                        false => capture_one(self)?,
                    };
                    self.in_scope(scope, |sema| sema.declare_unique(name, entity))?
                }
                (Some(name), None) => {
                    let segment = tree::Segment::plain(tree::Id::Identifier(name.name), name.span);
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
    ) -> Result<Entity> {
        let declared =
            if mode == CaptureMode::Reference { self.program.types.lvalue_reference(Type::AUTO) } else { Type::AUTO };
        let variable = self.add_variable(name.name, declared, Storage::Automatic, name.span);
        let init = self.variable_init(variable, Some(initializer))?;
        let ty = self.program[variable].ty;
        let initializer = self.initialize(ty, init, name.span)?;
        self.add_capture(class, Some(variable), ty, initializer, name.span)?;
        Ok(Entity::Variable(variable))
    }

    /// What is named between the brackets, and so used where the lambda stands.
    pub(in crate::sema) fn simple_captures(&self, class: ClassId) -> Vec<(Option<VariableId>, Span)> {
        let simple = self.closures[&class].captures.iter().filter(|capture| capture.initializer.is_none());
        simple.map(|capture| (capture.variable, self.program[capture.field].span)).collect()
    }

    /// A generic lambda is laid out before its body has an instance, so it captures what its first phase found.
    pub(super) fn capture_uses(&mut self, class: ClassId, uses: &[(Option<Name>, Span)]) -> Result<()> {
        let Captures { default: Some(mode), body, enclosing_this, .. } = self.closures[&class] else { return Ok(()) };
        for &(name, span) in uses {
            let Some(name) = name else {
                enclosing_this.map(|_| self.capture_this(class, CaptureMode::Reference, span)).transpose()?;
                continue;
            };
            let found = self.lookup_in(None, FunctionName::Identifier(name), body, Filter::Any, span)?;
            for variable in found.entity().and_then(|entity| self.locals_in(entity)).unwrap_or_default() {
                self.capture_variable(class, variable, mode, span)?;
            }
        }
        Ok(())
    }

    /// A local of an enclosing function, as it is reached from here.
    pub(super) fn captured_variable(&mut self, variable: VariableId, span: Span) -> Result<Expr> {
        let closure = self.enclosing_closure();
        let field = match closure.map(|class| (class, &self.closures[&class])) {
            Some((_, lambda)) if let Some(field) = lambda.field(Some(variable)) => field,
            Some((class, &Captures { default: Some(mode), .. })) if !self.program[class].is_complete() => {
                self.capture_variable(class, variable, mode, span)?
            }
            _ => return Err(self.reject_uncaptured(Some(variable), closure.is_some(), span)),
        };
        self.capture_access(field, span)
    }

    pub(in crate::sema) fn reject_uncaptured(
        &mut self,
        variable: Option<VariableId>,
        is_lambda: bool,
        span: Span,
    ) -> Failed {
        self.reject(|sema| {
            let Some(Variable { name, span: declared_at, .. }) = variable.map(|variable| &sema.program[variable])
            else {
                return Diagnostic::error(span, "the lambda does not capture 'this'")
                    .help("name it between the brackets: '[this]'");
            };
            let name = sema.show(*name);
            match is_lambda {
                true => Diagnostic::error(span, format!("the lambda does not capture '{name}'"))
                    .help(format!("name it between the brackets: '[{name}]' or '[&{name}]'")),
                false => Diagnostic::error(span, format!("'{name}' is a local of another function"))
                    .note(*declared_at, "declared here"),
            }
        })
    }

    pub(super) fn captured_this(&mut self, class: ClassId, span: Span) -> Result<Expr> {
        let lambda = &self.closures[&class];
        if lambda.field(None).is_none() && (lambda.default.is_none() || self.program[class].is_complete()) {
            return Err(self.reject_uncaptured(None, true, span));
        }
        let field = self.capture_this(class, CaptureMode::Reference, span)?;
        let captured = self.capture_access(field, span)?;
        if self.class_of(captured.ty).is_some() { self.address_of(captured, span) } else { self.rvalue(captured) }
    }

    fn capture_access(&mut self, field: FieldId, span: Span) -> Result<Expr> {
        let Owner::Function(function) = self.owner() else { return Err(Failed) };
        let class = self.program[field].class;
        let closure = match self.this_type(function) {
            Some(ty) => Expr { ty, ..self.own_object(class, span) },
            None => {
                let object = self.bodies.last().and_then(|body| body.first_parameter).ok_or(Failed)?;
                self.variable_expr(object, span).and_then(|object| self.convert_to_base(object, class))?
            }
        };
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
        let seen = if lambda.is_mutable || lambda.has_explicit_object { this } else { this.with(Qualifiers::CONST) };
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
        if mode == CaptureMode::Reference && self.declarations.bound_bit_fields.contains_key(&variable) {
            fail!(self, span, "a bit-field cannot be captured by reference");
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
        match (is_copy, lambda.is_mutable || self.takes_mutable_object(owner)) {
            (true, true) => declared,
            (true, false) => self.program.types.qualify(declared, Qualifiers::CONST),
            (false, _) => self.type_seen_from(lambda.enclosing, variable, declared),
        }
    }

    /// A lambda with an explicit object has its copies as that parameter has the closure [expr.prim.id.unqual].
    fn takes_mutable_object(&self, owner: Owner) -> bool {
        let Owner::Function(function) = owner else { return false };
        let object = self.program.signature(function).parameters.first();
        self.has_explicit_object(Entity::Function(function))
            && object.is_some_and(|&object| !self.program.types.without_reference(object).is_const())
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
}
