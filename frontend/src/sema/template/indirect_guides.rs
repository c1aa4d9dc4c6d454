//! Templates that deduce their arguments with the guides of another: an alias with those of its class, and since C++23
//! a class with those of a base whose constructors it inherits [over.match.class.deduct].
//!
//! ```text
//! template <class T> using Tagged = pair<T, long>;
//! Tagged both(1, 2);        the guides give pair<int, int>, so T is int, and `both` is a pair<int, long>
//! ```

use super::Syntax;
use super::arguments::Written;
use super::binding::Given;
use super::deduce::Deduction;
use crate::sema::prelude::*;
use crate::syntax::tree::{DeclarationKind, Id};

impl<'a> Sema<'a> {
    pub(super) fn deduce_alias_arguments(
        &mut self,
        alias: TemplateId,
        written: &tree::TypeId<'a>,
        init: &Init,
        span: Span,
    ) -> Result<Type> {
        let syntax = self.templates[alias].declarations[0];
        let pattern = self.with_open_parameters(syntax, |sema| sema.type_id(written))?;
        self.deduce_through(alias, pattern, init, span)
    }

    pub(super) fn inherits_constructors(&mut self, class: TemplateId) -> bool {
        let names_constructors = |path: &tree::Path| matches!((path.qualifiers.last().map(|it| it.id), path.last.id), (Some(Id::Identifier(base)), Id::Identifier(last)) if base == last);
        self.add_constructor_guides(class);
        let members = self.templates[class].guides.pattern.map_or(&[][..], |pattern| self.members_of_pattern(pattern));
        members.iter().any(|member| {
            matches!(member.kind, DeclarationKind::Using(names) if names.iter().any(|it| names_constructors(it.name)))
        })
    }

    pub(super) fn deduce_by_bases(&mut self, class: TemplateId, init: &Init, span: Span) -> Option<Type> {
        let syntax = self.templates[class].definition?;
        syntax.class()?.bases.iter().filter(|base| !base.is_expansion).find_map(|base| {
            let pattern = self.with_open_parameters(syntax, |sema| sema.named_type(base.name, Filter::Scopes)).ok()?;
            self.silently(|sema| sema.deduce_through(class, pattern, init, span)).ok()
        })
    }

    fn with_open_parameters(
        &mut self,
        syntax: Syntax<'a>,
        analyze: impl FnOnce(&mut Self) -> Result<Type>,
    ) -> Result<Type> {
        self.apart(syntax.scope, self.context.point, |sema| {
            let open = sema.bind_open(syntax)?;
            sema.in_pattern(open.scope, analyze)
        })
    }

    /// `pattern` is the other template's instance, in terms of the parameters of `template`.
    fn deduce_through(&mut self, template: TemplateId, pattern: Type, init: &Init, span: Span) -> Result<Type> {
        let Some(Instance { template: class, arguments }) = self.instance_of(pattern) else {
            fail!(self, span, "'{}' names no class template, so it needs template arguments", self.show(template));
        };
        let (types, patterns) = (&self.program.types, self.program.types[arguments].to_vec());
        let is_fixed =
            |&it: &TemplateArgument| !types.is_dependent_argument(it) && !matches!(it, TemplateArgument::Pack(_));
        let fixed: Vec<_> = patterns.iter().copied().take_while(is_fixed).map(Written::Resolved).collect();
        let guided = self.deduce_by_guides(class, &fixed, init, span)?;
        let deduced = self.instance_of(guided).map_or(Vec::new(), |it| self.program.types[it.arguments].to_vec());
        // Where the pattern says otherwise than the guides, the initialisation will have to convert.
        let mut deduction = Deduction::new(self.templates[template].declarations[0].parameters);
        for (pattern, argument) in patterns.into_iter().zip(deduced) {
            let mut further = deduction.clone();
            let [pattern, argument] = [pattern, argument].map(|it| self.program.types.intern_arguments(&[it]));
            if self.deduce_arguments(pattern, argument, &mut further) {
                deduction = further;
            }
        }
        let mut written = Vec::new();
        for given in self.deduced(deduction) {
            match given {
                Given::One(argument) => written.push(argument),
                Given::Pack(elements) => written.extend(elements),
                Given::Missing => break,
            }
        }
        self.specialize_type(template, &written, span)
    }
}
