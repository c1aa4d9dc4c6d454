//! Whether two declarations have the same constraints, and whether one is more constrained [temp.constr.order].

use std::cmp::Ordering;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Clause;
use crate::sema::prelude::*;
use crate::sema::template::Syntax;
use crate::sema::template::arguments::Written;
use crate::sema::types::declarator::Prototype;
use crate::syntax::tree::ExprKind as Form;
use crate::token::{Punctuator, TokenKind};

/// Constraints as they are written, but for the names of parameters [temp.over.link].
pub(in crate::sema) type Spelling = Vec<Word>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::sema) enum Word {
    Token(TokenKind),
    Literal(Box<[u8]>),
    /// What a name stands for that is declared within a template.
    Entity(Entity),
    Argument(TemplateArgument),
}

/// A constraint with its concepts written out [temp.constr.normal].
enum Normal {
    Atom(usize),
    And(Rc<Normal>, Rc<Normal>),
    Or(Rc<Normal>, Rc<Normal>),
}

#[derive(Default)]
pub(super) struct NormalForms {
    /// The number of each atom. Two are the same if they stand at one token and their parameters mean the same.
    atoms: FxHashMap<(u32, Spelling), usize>,
    concepts: FxHashMap<Instance, Rc<Normal>>,
    templates: FxHashMap<(u32, ScopeId), Option<Rc<Normal>>>,
}

impl Normal {
    fn holds(&self, is_true: &impl Fn(usize) -> bool) -> bool {
        match self {
            Normal::Atom(atom) => is_true(*atom),
            Normal::And(left, right) => left.holds(is_true) && right.holds(is_true),
            Normal::Or(left, right) => left.holds(is_true) || right.holds(is_true),
        }
    }

    fn mentions(&self, is_sought: &impl Fn(usize) -> bool) -> bool {
        match self {
            Normal::Atom(atom) => is_sought(*atom),
            Normal::And(left, right) | Normal::Or(left, right) => left.mentions(is_sought) || right.mentions(is_sought),
        }
    }

    fn subsumes(&self, goal: &Normal) -> bool {
        let mut premises = Premises::default();
        premises.assume(self);
        premises.imply(goal)
    }
}

/// What is taken to hold. Concepts share their parts, so each part is looked at once.
#[derive(Clone, Default)]
struct Premises<'n> {
    parts: FxHashSet<*const Normal>,
    atoms: FxHashSet<usize>,
    choices: Vec<&'n Normal>,
}

impl<'n> Premises<'n> {
    fn assume(&mut self, premise: &'n Normal) {
        match premise {
            _ if !self.parts.insert(premise) => {}
            Normal::Atom(atom) => _ = self.atoms.insert(*atom),
            Normal::And(left, right) => [left, right].into_iter().for_each(|side| self.assume(side)),
            Normal::Or(..) => self.choices.push(premise),
        }
    }

    fn imply(&self, goal: &Normal) -> bool {
        match goal {
            _ if self.parts.contains(&std::ptr::from_ref(goal)) => true,
            Normal::And(left, right) => self.imply(left) && self.imply(right),
            _ => goal.holds(&|atom| self.atoms.contains(&atom)) || self.imply_by_cases(goal),
        }
    }

    /// Only the alternatives that can matter are tried one by one, since all of them are exponentially many.
    fn imply_by_cases(&self, goal: &Normal) -> bool {
        let is_wanted = |atom| !self.atoms.contains(&atom) && goal.mentions(&|own| own == atom);
        let mut choices: Vec<_> = self.choices.iter().copied().filter(|choice| choice.mentions(&is_wanted)).collect();
        let Some(Normal::Or(left, right)) = choices.pop() else { return false };
        [left, right].into_iter().all(|side| {
            let mut case = Premises { choices: choices.clone(), ..self.clone() };
            case.assume(side);
            case.imply(goal)
        })
    }
}

impl<'a> Sema<'a> {
    fn spelling(&self, range: TokenRange, scope: ScopeId) -> Spelling {
        use Punctuator::{Arrow, ColonColon, Dot};
        let word = |index: usize| match self.tokens.kind(index) {
            TokenKind::Number(text) | TokenKind::Character(text) | TokenKind::String(text) => {
                Word::Literal(self.tokens.spelling(text).into())
            }
            TokenKind::Punctuator(Punctuator::GreaterGlued) => Word::Token(TokenKind::Punctuator(Punctuator::Greater)),
            token @ TokenKind::Identifier(name)
                if !matches!(self.tokens.kind(index - 1), TokenKind::Punctuator(ColonColon | Dot | Arrow)) =>
            {
                let around = self.scopes.outwards(scope).map(|scope| &self.scopes[scope]);
                let declared = around
                    .take_while(|it| it.is_templated)
                    .find_map(|it| it.get(FunctionName::Identifier(name)).next());
                match declared.map(|declared| declared.entity) {
                    // Each declaration has packs of its own.
                    Some(Entity::Pack(pack)) => {
                        self.scopes.packs[pack].first().map_or(Word::Token(token), |&it| Word::Entity(it))
                    }
                    entity => entity.map_or(Word::Token(token), Word::Entity),
                }
            }
            token => Word::Token(token),
        };
        (range.start as usize..range.end as usize).map(word).collect()
    }

    /// Gives `visit` each constraint of a declaration, with its parameters open.
    fn visit_clauses<T>(&mut self, syntax: Syntax<'a>, mut visit: impl FnMut(&mut Self, Clause<'a>) -> T) -> Vec<T> {
        if !syntax.is_constrained() {
            return Vec::new();
        }
        self.apart(syntax.scope, self.context.point, |sema| {
            (sema.context.errors, sema.context.checks_access) = (Errors::Silent, false);
            let Ok(open) = sema.bind_open(syntax) else { return Vec::new() };
            sema.in_pattern(open.scope, |sema| {
                let mut clauses = Self::head_clauses(syntax.parameters, &open);
                clauses.extend(sema.trailing_clause(syntax).ok().flatten());
                let scope = sema.head_scope(syntax).unwrap_or(open.scope);
                sema.in_scope(scope, |sema| clauses.into_iter().map(|clause| visit(sema, clause)).collect())
            })
        })
    }

    pub(in crate::sema::template) fn spelled_constraints(&mut self, syntax: Syntax<'a>) -> Spelling {
        let spell = |sema: &mut Self, clause| match clause {
            Clause::Written(range, scope) => sema.spelling(range, scope),
            Clause::OfArgument(path, argument) => {
                sema.named_concept(path, Some(argument)).ok().flatten().map_or(Vec::new(), |(concept, written)| {
                    let arguments = written.iter().filter_map(Written::resolved).map(Word::Argument);
                    arguments.chain([Word::Entity(Entity::Template(concept))]).collect()
                })
            }
        };
        self.visit_clauses(syntax, spell).concat()
    }

    /// Those of one `template <...>`, whatever follows it and wherever it stands.
    pub(in crate::sema::template) fn spelled_head(
        &mut self,
        parameters: &'a [tree::TemplateParameter<'a>],
        scope: ScopeId,
    ) -> Spelling {
        if parameters.iter().all(|parameter| parameter.concept.is_none() && parameter.constraint.is_none()) {
            return Vec::new();
        }
        let declaration =
            self.arena.alloc(tree::Declaration { kind: tree::DeclarationKind::Empty, span: Span::default() });
        self.spelled_constraints(Syntax { parameters, scope, declaration })
    }

    pub(in crate::sema) fn has_same_constraint(&self, function: FunctionId, other: &Prototype) -> bool {
        let spelled = |prototype: &Prototype| prototype.constraint.map(|range| self.spelling(range, prototype.scope));
        spelled(&self.functions[function].prototype) == spelled(other)
    }

    fn atom(&mut self, position: u32, spelling: Spelling) -> Rc<Normal> {
        let atoms = &mut self.constraints.normal_forms.atoms;
        let next = atoms.len();
        Rc::new(Normal::Atom(*atoms.entry((position, spelling)).or_insert(next)))
    }

    fn normal_clause(&mut self, clause: Clause<'a>) -> Rc<Normal> {
        match clause {
            Clause::Written(range, scope) => self.in_pattern(scope, |sema| match sema.parse_expression(range) {
                Ok(written) => sema.normal_form(written, range.end),
                Err(Failed) => sema.atom(range.start, Vec::new()),
            }),
            Clause::OfArgument(path, argument) => {
                // `Concept... T` is a fold, which is one atom.
                let concept = self
                    .normal_concept(path, Some(argument))
                    .filter(|_| !matches!(argument, TemplateArgument::Pack(_)));
                concept.unwrap_or_else(|| self.atom(path.position, vec![Word::Argument(argument)]))
            }
        }
    }

    /// `end` is the token after the expression.
    fn normal_form(&mut self, written: &'a tree::Expr<'a>, end: u32) -> Rc<Normal> {
        match written.kind {
            Form::Parenthesized(inner) => self.normal_form(inner, end - 1),
            Form::Binary(operator @ (Operator::And | Operator::Or), left, right) => {
                let (left, right) = (self.normal_form(left, right.position - 1), self.normal_form(right, end));
                Rc::new(if operator == Operator::And { Normal::And(left, right) } else { Normal::Or(left, right) })
            }
            Form::Name(path) if let Some(normal) = self.normal_concept(path, None) => normal,
            _ => self
                .atom(written.position, self.spelling(TokenRange { start: written.position, end }, self.context.scope)),
        }
    }

    fn normal_concept(&mut self, path: &tree::Path<'a>, first: Option<TemplateArgument>) -> Option<Rc<Normal>> {
        let (concept, written) = self.named_concept(path, first).ok()??;
        let (instance, bindings) = self.bind_concept(concept, &written, path.span).ok()?;
        if !self.constraints.normal_forms.concepts.contains_key(&instance) {
            let normal = self.normal_clause(Clause::Written(self.concept_constraint(concept)?, bindings.scope));
            self.constraints.normal_forms.concepts.insert(instance, normal);
        }
        self.constraints.normal_forms.concepts.get(&instance).cloned()
    }

    fn normal_declaration(&mut self, syntax: Syntax<'a>) -> Option<Rc<Normal>> {
        let key = (syntax.path()?.position, syntax.scope);
        if !self.constraints.normal_forms.templates.contains_key(&key) {
            let clauses = self.visit_clauses(syntax, Self::normal_clause);
            let normal = clauses.into_iter().reduce(|left, right| Rc::new(Normal::And(left, right)));
            self.constraints.normal_forms.templates.insert(key, normal);
        }
        self.constraints.normal_forms.templates[&key].clone()
    }

    fn compare_normal_forms(left: Option<Rc<Normal>>, right: Option<Rc<Normal>>) -> Ordering {
        match (left, right) {
            (Some(left), Some(right)) => right.subsumes(&left).cmp(&left.subsumes(&right)),
            (left, right) => right.is_some().cmp(&left.is_some()),
        }
    }

    /// `Less` if `left` is the more constrained.
    pub(in crate::sema::template) fn compare_constraints(&mut self, left: Syntax<'a>, right: Syntax<'a>) -> Ordering {
        if !(left.is_constrained() && right.is_constrained()) {
            return right.is_constrained().cmp(&left.is_constrained());
        }
        Self::compare_normal_forms(self.normal_declaration(left), self.normal_declaration(right))
    }

    /// The same for functions that are no templates, which are compared only if they take the same types.
    pub(in crate::sema) fn compare_function_constraints(&mut self, left: FunctionId, right: FunctionId) -> Ordering {
        let [own, other] = [left, right].map(|function| {
            let Prototype { constraint, scope, .. } = self.functions[function].prototype;
            constraint.map(|range| (range, scope))
        });
        if own.or(other).is_none()
            || self.program.signature(left).parameters != self.program.signature(right).parameters
        {
            return Ordering::Equal;
        }
        let [own, other] = [own, other].map(|clause| {
            let (range, scope) = clause?;
            let normalize = |sema: &mut Self| sema.on_trial(|sema| sema.normal_clause(Clause::Written(range, scope)));
            Some(self.apart(scope, self.context.point, normalize))
        });
        Self::compare_normal_forms(own, other)
    }
}
