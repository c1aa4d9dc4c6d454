//! What a `constexpr` function may take, hold and do [dcl.constexpr].

use crate::constant;
use crate::sema::prelude::*;

impl Sema<'_> {
    pub(super) fn check_constexpr_function(&mut self, function: FunctionId) -> Result<()> {
        let Function { properties, span, ref body, .. } = self.program[function];
        let unwritten = FunctionProperties::IMPLICIT | FunctionProperties::DEFAULTED | FunctionProperties::DELETED;
        if !properties.contains(FunctionProperties::CONSTEXPR)
            || properties.intersects(unwritten)
            || self.program.is_in_closure(function)
            || self.options.standard > 2020
        {
            return Ok(());
        }
        let Some(body) = body.clone() else { return Ok(()) };
        let signature = self.program.signature(function);
        let mut types: Vec<_> = signature.parameters.iter().chain([&signature.result]).map(|&ty| (ty, span)).collect();
        let mut jump = None;
        body.walk(&mut |node| match node {
            Node::Stmt(&Stmt { kind: StmtKind::Declare { variable, .. }, .. }) => {
                types.push((self.program[variable].ty, self.program[variable].span));
            }
            Node::Stmt(&Stmt { kind: StmtKind::Goto(_) | StmtKind::Label(_), span }) => _ = jump.get_or_insert(span),
            Node::Stmt(_) | Node::Expr(_) => {}
        });
        if let Some((ty, span)) = types.into_iter().find(|&(ty, _)| !self.is_literal_type(ty)) {
            let why = if self.element_class(ty).is_some_and(|class| !self.may_be_destroyed_in_constant(class)) {
                "has a destructor"
            } else {
                "cannot be constructed in a constant"
            };
            fail!(self, span, "a 'constexpr' function cannot take, hold or return '{}', which {why}", self.show(ty));
        }
        if let Some(span) = jump {
            fail!(self, span, "a 'constexpr' function cannot have labels or 'goto'");
        }
        let Some(cause) = constant::certain_failure(&self.program, &body, self.options.standard) else { return Ok(()) };
        let message = format!(
            "'{}' is 'constexpr', but can never be constant: {}",
            self.show(function),
            cause.message(&self.program)
        );
        fail_with_help!(self, cause.span, message, "remove 'constexpr' from the function")
    }

    /// [basic.types]
    pub(in crate::sema) fn is_literal_type(&self, ty: Type) -> bool {
        let Some(class) = self.element_class(ty) else { return !self.program.types.is_function(ty) };
        let entity = &self.program[class];
        let is_literal = |&field: &FieldId| {
            let ty = self.program.types.innermost_element(self.program[field].ty);
            !ty.is_volatile() && self.is_literal_type(ty)
        };
        let has_literal_fields = match entity.is_union() {
            true => entity.fields.is_empty() || entity.fields.iter().any(is_literal),
            false => entity.fields.iter().all(is_literal),
        };
        self.may_be_destroyed_in_constant(class)
            && has_literal_fields
            && entity.bases.iter().all(|base| !base.is_virtual && self.is_literal_type(self.program[base.class].ty))
            && (entity.is(ClassProperties::AGGREGATE) || self.may_be_constructed_in_constant(class))
    }

    pub(super) fn may_be_destroyed_in_constant(&self, class: ClassId) -> bool {
        let is_constexpr = |destructor: FunctionId| self.program[destructor].is(FunctionProperties::CONSTEXPR);
        self.program
            .destructor_of(self.program[class].ty)
            .is_none_or(|it| self.options.standard > 2017 && is_constexpr(it))
    }

    fn may_be_constructed_in_constant(&self, class: ClassId) -> bool {
        let info = &self.classes[class];
        let written =
            self.scopes[info.scope].get(FunctionName::Constructor).filter_map(|declared| match declared.entity {
                Entity::Function(function) if self.program[function].is(FunctionProperties::IMPLICIT) => None,
                Entity::Function(function) => Some(
                    self.program[function].is(FunctionProperties::CONSTEXPR) && !self.takes_own_class(function, class),
                ),
                Entity::FunctionTemplate(template) => {
                    Some(self.templates[template].modifiers().contains(Modifiers::CONSTEXPR))
                }
                _ => None,
            });
        // Without a written constructor, the implicit one serves.
        written.reduce(|any, is_constexpr| any || is_constexpr).unwrap_or(true)
            || !info.inherits_constructors_of.is_empty()
    }
}
