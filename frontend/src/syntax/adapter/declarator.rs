//! The actions for declarators and template parameters, which bring names into scope as the parse goes on.

use super::{Adapter, Stop};
use crate::diagnostic::Diagnostic;
use crate::operator::Operator;
use crate::syntax::build::{Head, Lead, Partial};
use crate::syntax::oracle::NameClass;
use crate::syntax::terminal::Terminal;
use crate::syntax::tree::{
    Declarator, DeclaratorName, Derivation, Expr, ExprKind, FunctionSuffix, Identifier, InitDeclarator, Initializer,
    Modifiers, Parameter, Path, Specifiers, TemplateParameter, TemplateParameterKind, TokenRange, TypeId,
    TypeSpecifier,
};
use crate::token::{Keyword, Punctuator, TokenKind};

impl<'a> Adapter<'a, '_> {
    pub fn declare(&mut self, name: Identifier, class: NameClass) {
        self.shadows.declare(name, class);
    }

    pub(super) fn declare_path(&mut self, path: &Path<'a>, class: NameClass) {
        if let Some(name) = path.as_identifier() {
            self.declare(Identifier { name, position: path.position, span: path.span }, class);
        }
    }

    pub(super) fn is_under_template_head(&self) -> bool {
        self.heads.last().is_some_and(|(_, parameters)| !parameters.is_empty())
    }

    /// After a qualified name that is being declared, lookup begins in its scope [basic.lookup.unqual].
    pub(super) fn enter_scope_of(&mut self, name: &'a Path<'a>, end: u32) {
        if name.qualifiers.is_empty() {
            return;
        }
        if !self.mentions_shadow(name.position, self.last_segment) {
            self.within = Some(name);
        } else if self.class.is_none() && !self.is_in_block && !self.heads.is_empty() {
            self.stop.get_or_insert(Stop::MemberOfTemplate(name, end));
        }
    }

    pub fn declarator_id(&mut self, name: &'a Path<'a>, end: u32) -> &'a Partial<'a> {
        self.enter_scope_of(name, end);
        self.build.core(DeclaratorName::Path(name))
    }

    /// Ends the scope of the parameters that began at `start`.
    pub fn function(&mut self, start: u32, suffix: &'a FunctionSuffix<'a>) -> &'a Derivation<'a> {
        self.shadows.leave(start);
        self.build.keep(Derivation::Function(suffix))
    }

    pub fn declarator(&mut self, start: u32, partial: &Partial<'a>, end: u32) -> Declarator<'a> {
        Declarator {
            name: partial.name,
            derivations: self.build.derivations(partial),
            is_pack: partial.is_pack,
            is_override: false,
            is_final: false,
            attributes: self.take_attributes(start),
            span: self.build.span(start, end),
        }
    }

    pub fn type_id(
        &mut self,
        start: u32,
        specifiers: &Specifiers<'a>,
        declarator: Option<&Partial<'a>>,
        end: u32,
    ) -> &'a TypeId<'a> {
        if !specifiers.modifiers.is_empty() {
            let message = "only 'const' and 'volatile' can be added to a type here";
            self.fail_with(Diagnostic::error(specifiers.span, message));
        }
        let is_aliased = self.is(start.wrapping_sub(1), Punctuator::Assign)
            || self.is_keyword(start.wrapping_sub(2), Keyword::Typeof);
        if specifiers.defines_type() && !is_aliased {
            self.fail_with(Diagnostic::error(
                specifiers.span,
                "a type cannot be defined here: define it first, and use its name",
            ));
        }
        let derivations = declarator.map_or(&[][..], |partial| self.build.derivations(partial));
        self.build.keep(TypeId { specifiers: *specifiers, derivations, span: self.build.span(start, end) })
    }

    /// Also tells whether a `...` in the parameter makes the function variadic.
    pub fn parameter(
        &mut self,
        specifiers: &Specifiers<'a>,
        start: u32,
        partial: Option<&Partial<'a>>,
        end: u32,
    ) -> (&'a Parameter<'a>, bool) {
        let partial = partial.unwrap_or(Partial::ABSTRACT);
        let mut declarator = self.declarator(start, partial, end);
        let mut is_variadic = partial.is_variadic;
        match (declarator.name, specifiers.ty) {
            (DeclaratorName::Path(_), _) if self.is_in_angles() && self.is(end, Punctuator::Assign) => {}
            (DeclaratorName::Path(name), _) => self.declare_path(name, NameClass::Value),
            // `f(int...)`, but not `template <int...>`.
            (_, Some(TypeSpecifier::Builtin(_))) if declarator.is_pack && self.is(end, Punctuator::RightParen) => {
                (declarator.is_pack, is_variadic) = (false, true);
            }
            _ => {}
        }
        if start >= end {
            declarator.span = specifiers.span;
        }
        (self.build.keep(Parameter { specifiers: *specifiers, declarator, default: None }), is_variadic)
    }

    /// A declarator of a declaration, at its point of declaration [basic.scope.pdecl].
    pub fn declared(&mut self, lead: Lead<'a>, start: u32, partial: &Partial<'a>, end: u32) -> &'a mut Head<'a> {
        self.is_after_parameters = false;
        let is_last = matches!(self.punctuator(end), Some(Punctuator::Semicolon));
        if let (DeclaratorName::Path(name), false) = (partial.name, is_last) {
            let class = match lead.specifiers.modifiers.contains(Modifiers::TYPEDEF) {
                true => NameClass::Type,
                false if self.is_under_template_head() => NameClass::ValueTemplate,
                false => NameClass::Value,
            };
            self.declare_path(name, class);
        }
        self.build.arena.alloc(Head { lead, declarator: self.declarator(start, partial, end) })
    }

    /// The same, where the look-ahead may begin a body or an initialiser that must wait.
    pub fn head(
        &mut self,
        lead: Lead<'a>,
        start: u32,
        partial: &Partial<'a>,
        end: u32,
        (is_override, is_final, constraint): (bool, bool, Option<TokenRange>),
    ) -> &'a Head<'a> {
        let head = self.declared(lead, start, partial, end);
        match (constraint, head.declarator.derivations) {
            (None, _) => {}
            (Some(_), [outer @ .., Derivation::Function(suffix)]) => {
                let function = Derivation::Function(self.build.keep(FunctionSuffix { constraint, ..**suffix }));
                head.declarator.derivations = self.build.arena.alloc_slice_copy(&[outer, &[function]].concat());
            }
            (Some(clause), _) => {
                self.fail(clause.start - 1, "only a function can have 'requires' after its declarator")
            }
        }
        (head.declarator.is_override, head.declarator.is_final) = (is_override, is_final);
        let is_function = matches!(head.declarator.derivations.last(), Some(Derivation::Function(_)));
        self.check_trailing_return(lead.specifiers, head.declarator.derivations);
        // No type is defined in a return type [dcl.fct], so in `class A {} A::A() {}` a declaration has ended.
        if is_function && self.definition_end == Some(start) {
            self.stop.get_or_insert(Stop::MissingTerminator(start));
        }
        let look_ahead = self.position - 1;
        match self.kind(look_ahead) {
            _ if look_ahead < end => {}
            TokenKind::Punctuator(Punctuator::LeftBrace | Punctuator::Colon) | TokenKind::Keyword(Keyword::Try)
                if is_function && lead.declarators.is_none() =>
            {
                self.end = self.body_end(look_ahead);
                self.plan(Terminal::Body(TokenRange { start: look_ahead, end: self.end }), self.position, self.end);
            }
            _ if self.class.is_none() => {}
            TokenKind::Punctuator(Punctuator::LeftBrace) => self.defer_brackets(),
            TokenKind::Punctuator(Punctuator::Colon) => self.defer_braces_after_width(),
            TokenKind::Punctuator(Punctuator::Assign)
                if !matches!(self.keyword(self.position), Some(Keyword::Default | Keyword::Delete)) =>
            {
                self.defer_clause();
            }
            _ => {}
        }
        head
    }

    /// Braces after the width of a bit-field initialise it, unless they can continue the width.
    fn defer_braces_after_width(&mut self) {
        let start = self.position;
        let open = if self.starts_name(start)
            && let name = self.peek_name(start)
            && !self.is_type(name)
        {
            name.end
        } else if self.is_identifier(start) {
            return;
        } else {
            self.after(start)
        };
        if self.is(open, Punctuator::LeftBrace) && self.keyword(start).is_none() {
            self.plan_range(open, self.after(open));
        }
    }

    fn check_trailing_return(&mut self, specifiers: &Specifiers<'a>, derivations: &[Derivation<'a>]) {
        let is_trailing = |derivation: &Derivation| {
            matches!(derivation, Derivation::Function(FunctionSuffix { trailing_return: Some(_), .. }))
        };
        let is_auto = matches!(specifiers.ty, None | Some(TypeSpecifier::Auto));
        if derivations.iter().skip(usize::from(is_auto)).any(is_trailing) {
            self.fail_with(Diagnostic::error(
                specifiers.span,
                "a function with a result after '->' has just 'auto' before it",
            ));
        }
    }

    pub fn add_declarator(
        &mut self,
        head: &Head<'a>,
        mut bit_width: Option<&'a Expr<'a>>,
        mut initializer: Option<Initializer<'a>>,
    ) -> Lead<'a> {
        // The `= value` after a width was read as an assignment.
        if let Some(&Expr { kind: ExprKind::Binary(Operator::Assign, width, value), .. }) = bit_width {
            let clause = TokenRange { start: value.position, end: self.clause_end(value.position) };
            (bit_width, initializer) = (Some(width), Some(Initializer::Deferred { clause, has_equals: true }));
        }
        self.within = None;
        let mut declarator = head.declarator;
        if let Some(width) = bit_width {
            if self.class.is_none() {
                self.fail_with(Diagnostic::error(width.span, "only a member of a class can be a bit-field"));
            }
            let later = self.take_attributes(self.unit_start);
            declarator.attributes = self.build.arena.alloc_slice_copy(&[declarator.attributes, later].concat());
        }
        let added = self.build.keep(InitDeclarator { declarator, bit_width, initializer });
        Lead { declarators: Some(self.build.push(head.lead.declarators, added)), ..head.lead }
    }

    pub fn add_unnamed_bit_field(&mut self, lead: Lead<'a>, colon: u32, width: &'a Expr<'a>) -> Lead<'a> {
        let declarator = self.declarator(colon, Partial::ABSTRACT, colon + 1);
        self.add_declarator(&Head { lead, declarator }, Some(width), None)
    }

    /// With the `>` as the look-ahead.
    pub fn template_head(
        &mut self,
        start: u32,
        parameters: &'a [TemplateParameter<'a>],
    ) -> &'a [TemplateParameter<'a>] {
        let parameters = self.constrain(parameters);
        self.heads.push((TokenRange { start, end: self.position }, parameters));
        parameters
    }

    /// With the `>` as the look-ahead, takes any requires-clause after it.
    pub fn constrain(&mut self, parameters: &'a [TemplateParameter<'a>]) -> &'a [TemplateParameter<'a>] {
        let ([earlier @ .., last], true) = (parameters, self.is_keyword(self.position, Keyword::Requires)) else {
            return parameters;
        };
        let constraint = self.constraint_from(self.position + 1);
        self.position = constraint.end;
        self.build
            .arena
            .alloc_slice_copy(&[earlier, &[TemplateParameter { constraint: Some(constraint), ..*last }]].concat())
    }

    /// A template parameter is not yet declared in its own default [basic.scope.pdecl].
    pub fn value_parameter(
        &mut self,
        written: &Parameter<'a>,
        default: Option<&'a Expr<'a>>,
    ) -> &'a TemplateParameter<'a> {
        let parameter = self.build.value_parameter(written, default);
        if let (Some(name), Some(_)) = (parameter.name, default) {
            self.declare(name, NameClass::Value);
        }
        parameter
    }

    /// `inner` are the parameters of a template template parameter.
    pub fn type_parameter(
        &mut self,
        start: u32,
        inner: Option<&'a [TemplateParameter<'a>]>,
        concept: Option<&'a Path<'a>>,
        is_pack: bool,
        name: Option<&Path<'a>>,
        end: u32,
    ) -> &'a TemplateParameter<'a> {
        self.shadows.leave(start);
        let name = name.map(|name| *self.identifier(name));
        if let Some(name) = name {
            self.declare(name, if inner.is_some() { NameClass::TypeTemplate } else { NameClass::Type });
        }
        let kind = inner.map_or(TemplateParameterKind::Type, TemplateParameterKind::Template);
        let span = self.build.span(start, end);
        self.build.keep(TemplateParameter { kind, name, is_pack, default: None, concept, constraint: None, span })
    }
}
