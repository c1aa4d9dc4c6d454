//! What makes an imported interface more than included text [module.interface], [basic.link].
//!
//! Once a module has been read, the names that it does not export move to scopes that only its own code searches.
//! What an interface defines, every unit that imports it defines too, and the linker keeps one.

use rustc_hash::FxHashMap;

use crate::sema::prelude::*;
use crate::source::ModuleUnit;

#[derive(Default)]
pub(in crate::sema) struct Modules {
    /// The tokens of the export declarations, in order.
    exported: Vec<TokenRange>,
    /// How many of the imported modules lie behind.
    ended: usize,
    /// For each module, where the hidden names of each namespace's scope are.
    hidden: FxHashMap<String, FxHashMap<ScopeId, ScopeId>>,
}

impl Sema<'_> {
    pub(super) fn export(
        &mut self,
        tokens: TokenRange,
        span: Span,
        declare: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if !self.program.sources.module_unit(span).is_some_and(|unit| unit.is_interface)
            || !matches!(self.owner(), Owner::Namespace(_))
        {
            fail!(self, span, "'export' can stand only in a namespace, after 'export module name;'");
        }
        self.declarations.modules.exported.push(tokens);
        declare(self)
    }

    /// Whether a definition here is made by each unit that imports it.
    pub(super) fn is_importable(&self, span: Span) -> bool {
        self.program.sources.module_unit(span).is_some_and(|unit| unit.is_importable)
    }

    fn unit_at(&self, position: u32) -> Option<&ModuleUnit> {
        (position < Declared::ANYWHERE)
            .then(|| self.program.sources.module_unit(self.tokens.get(position as usize).span))?
    }

    /// Hides what the modules that end before this token keep to themselves.
    pub(super) fn end_modules_before(&mut self, position: u32) {
        while let Some((_, module)) =
            self.tokens.module_ends.get(self.declarations.modules.ended).filter(|(end, _)| *end <= position)
        {
            self.declarations.modules.ended += 1;
            for namespace in self.program.namespaces.keys() {
                self.hide_unexported(module, self.scopes.of_namespace(namespace));
            }
        }
    }

    fn hide_unexported(&mut self, module: &str, scope: ScopeId) {
        let is_hidden = |(_, declared): &(FunctionName, Declared)| {
            !matches!(declared.entity, Entity::Namespace(_))
                && self.unit_at(declared.position).is_some_and(|unit| unit.module == module)
                && !self
                    .declarations
                    .modules
                    .exported
                    .iter()
                    .any(|range| (range.start..=range.end).contains(&declared.position))
        };
        let names: Vec<_> = self.scopes[scope].all().filter(is_hidden).collect();
        if names.is_empty() {
            return;
        }
        let own = self.scopes.add(ScopeKind::Block, scope);
        for (name, declared) in names {
            self.scopes[scope].withdraw(name, declared.entity);
            self.scopes[own].insert(name, declared);
        }
        self.declarations.modules.hidden.entry(module.to_owned()).or_default().insert(scope, own);
    }

    pub(in crate::sema) fn hidden_parts(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        self.declarations.modules.hidden.values().filter_map(move |parts| parts.get(&scope).copied())
    }

    /// What else a scope holds for the code at this token.
    #[inline]
    pub(in crate::sema) fn hidden_part(&self, scope: ScopeId, position: u32) -> Option<ScopeId> {
        let hidden = Some(&self.declarations.modules.hidden).filter(|hidden| !hidden.is_empty())?;
        hidden.get(&self.unit_at(position)?.module)?.get(&scope).copied()
    }
}
