//! Analysis's side of the seam with the parser: it asks for trees, and answers what names are.

use rustc_hash::FxHashMap;

use super::prelude::*;
use crate::name::Names;
use crate::syntax::oracle::{NameClass, Oracle};
use crate::token::TokenKind;

/// The trees of templates by their first token, each with the token after it. Every instance shares them.
#[derive(Default)]
pub(super) struct Trees<'a> {
    declarations: Cache<&'a tree::Declaration<'a>>,
    statements: Cache<&'a tree::Statement<'a>>,
    conditions: Cache<&'a tree::Statement<'a>>,
    expressions: Cache<&'a tree::Expr<'a>>,
    bodies: Cache<&'a tree::FunctionBody<'a>>,
}

type Cache<T> = FxHashMap<u32, (T, u32)>;
type Parsed<T> = std::result::Result<T, Diagnostic>;

impl<'a> Sema<'a> {
    pub(super) fn parse_declaration(
        &mut self,
        range: &mut TokenRange,
        class: Option<Name>,
    ) -> Result<&'a tree::Declaration<'a>> {
        self.parse(range, |trees| &mut trees.declarations, |sema, range| sema.parser.declaration(range, class, sema))
    }

    pub(super) fn parse_statement(&mut self, range: &mut TokenRange) -> Result<&'a tree::Statement<'a>> {
        self.parse(range, |trees| &mut trees.statements, |sema, range| sema.parser.statement(range, sema))
    }

    pub(super) fn parse_condition(&mut self, mut range: TokenRange) -> Result<&'a tree::Statement<'a>> {
        self.parse(&mut range, |trees| &mut trees.conditions, |sema, range| sema.parser.condition(*range, sema))
    }

    pub(super) fn parse_expression(&mut self, mut range: TokenRange) -> Result<&'a tree::Expr<'a>> {
        self.parse(&mut range, |trees| &mut trees.expressions, |sema, range| sema.parser.expression(*range, sema))
    }

    pub(super) fn parse_clause(&mut self, mut range: TokenRange) -> Result<&'a tree::Expr<'a>> {
        self.parse(
            &mut range,
            |trees| &mut trees.expressions,
            |sema, range| sema.parser.initializer_clause(*range, sema),
        )
    }

    pub(super) fn parse_function_body(&mut self, mut range: TokenRange) -> Result<&'a tree::FunctionBody<'a>> {
        self.parse(&mut range, |trees| &mut trees.bodies, |sema, range| sema.parser.function_body(*range, sema))
    }

    pub(super) fn parse_types(&mut self, range: TokenRange) -> Result<&'a [tree::TemplateArgument<'a>]> {
        self.parser.types(range, self).map_err(|diagnostic| self.report(diagnostic))
    }

    fn parse<T: Copy>(
        &mut self,
        range: &mut TokenRange,
        cache: impl for<'t> Fn(&'t mut Trees<'a>) -> &'t mut Cache<T>,
        parse: impl FnOnce(&mut Self, &mut TokenRange) -> Parsed<T>,
    ) -> Result<T> {
        let (start, is_shared) =
            (range.start, self.is_templated() && (!self.context.is_pattern || self.is_first_phase()));
        if is_shared && let Some(&(tree, next)) = cache(&mut self.trees).get(&start) {
            range.start = next;
            return Ok(tree);
        }
        let tree = parse(self, range).map_err(|diagnostic| self.reject_syntax(diagnostic, start..range.start))?;
        // A template that goes unchecked may lack a keyword, and then only an instance can parse it.
        if is_shared && self.scopes[self.context.scope].first_phase != Some(Errors::Silent) {
            cache(&mut self.trees).insert(start, (tree, range.start));
        }
        Ok(tree)
    }

    /// The tokens that the parser skips may have declared any of their names.
    fn reject_syntax(&mut self, error: Diagnostic, skipped: std::ops::Range<u32>) -> Failed {
        if self.context.errors == Errors::Reported {
            let mut index = skipped.start as usize;
            while index < skipped.end as usize {
                if let TokenKind::Identifier(name) = self.tokens.get(index).kind {
                    self.reports.excused_names.insert(FunctionName::Identifier(name));
                }
                index = self.tokens.matching(index).max(index) + 1;
            }
        }
        self.report(error)
    }

    pub(super) fn span_of(&self, range: TokenRange) -> Span {
        let last = range.end.saturating_sub(1).max(range.start);
        self.tokens.get(range.start as usize).span.to(self.tokens.get(last as usize).span)
    }

    /// Answers a question of the parser without leaving a trace. A pack stands for its first element.
    fn tentatively<T>(&mut self, ask: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let quietly = |sema: &mut Self| sema.silently(|sema| sema.without_access_checks(|sema| sema.unevaluated(ask)));
        self.observe(|sema| sema.with_first_elements(quietly)).0
    }

    pub(super) fn names_type(&self, found: &Found) -> bool {
        matches!(self.name_class(found), NameClass::Type | NameClass::TypeTemplate)
    }

    fn dependent_class(&self) -> NameClass {
        if self.is_checking_template() { NameClass::Dependent } else { NameClass::Unknown }
    }

    pub(super) fn name_class(&self, found: &Found) -> NameClass {
        if found.members.iter().any(|member| matches!(member.entity, Entity::FunctionTemplate(_))) {
            return NameClass::ValueTemplate;
        }
        match found.entity() {
            None | Some(Entity::Poisoned) => NameClass::Unknown,
            Some(Entity::Namespace(_)) => NameClass::Namespace,
            Some(Entity::Tag(ty)) if self.injected_template(found, ty).is_some() => NameClass::TypeTemplate,
            Some(Entity::Tag(_) | Entity::Alias(_)) => NameClass::Type,
            Some(Entity::Template(template)) if self.concept_constraint(template).is_some() => NameClass::Concept,
            Some(Entity::Template(template)) if self.program[template].kind == TemplateKind::Variable => {
                NameClass::ValueTemplate
            }
            Some(Entity::Template(_)) => NameClass::TypeTemplate,
            Some(Entity::Argument(_, class)) => class,
            Some(Entity::Unresolved) => self.dependent_class(),
            Some(_) => NameClass::Value,
        }
    }
}

impl<'a> Oracle<'a> for Sema<'a> {
    fn names(&self) -> &Names {
        &self.program.names
    }

    fn classify(&mut self, path: &tree::Path<'a>, within: Option<&'a tree::Path<'a>>) -> NameClass {
        let class = self.tentatively(|sema| {
            let inner = within.and_then(|declarator| sema.declarator_scope(declarator).ok().flatten());
            let scope = inner.filter(|&inner| !sema.scopes.outwards(sema.context.scope).any(|scope| scope == inner));
            sema.in_scope(scope.unwrap_or(sema.context.scope), |sema| match sema.resolve_qualifier(path)? {
                Some(Qualifier::Dependent(_)) => Ok(sema.dependent_class()),
                qualifier => sema.lookup_last(qualifier, path, Filter::Any).map(|found| sema.name_class(&found)),
            })
        });
        class.unwrap_or(NameClass::Unknown)
    }

    fn classify_member(&mut self, object: &'a tree::Expr<'a>, is_arrow: bool, name: tree::Id<'a>) -> NameClass {
        let class = self.tentatively(|sema| {
            let object = sema.member_object(object, is_arrow)?;
            let class = match sema.is_open(object.ty) {
                true => sema.class_with_member(object.ty, &tree::Segment::plain(name, object.span)),
                false => Some(sema.class_of(object.ty).ok_or(Failed)?),
            };
            let Some(class) = class else { return Ok(sema.dependent_class()) };
            let name = sema.function_name(name, object.span)?;
            let found =
                sema.lookup_in(Some(Qualifier::Class(class)), name, Declared::ANYWHERE, Filter::Any, object.span)?;
            Ok(sema.name_class(&found))
        });
        class.unwrap_or(NameClass::Unknown)
    }
}
