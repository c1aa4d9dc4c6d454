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
            let is_last = self.declarations.modules.ended == self.tokens.module_ends.len();
            for namespace in self.program.namespaces.keys() {
                let scope = self.scopes.of_namespace(namespace);
                self.hide(scope, &[module], |sema, at| sema.module_at(at) == Some(module) && !sema.is_exported(at));
                if let (true, unseen @ [_, ..]) = (is_last, &self.tokens.unseen_modules[..]) {
                    let importers: Vec<_> = self.tokens.module_ends.iter().map(|(_, module)| module).collect();
                    self.hide(scope, &importers, |sema, at| sema.module_at(at).is_some_and(|it| unseen.contains(it)));
                }
            }
        }
    }

    fn module_at(&self, position: u32) -> Option<&String> {
        self.unit_at(position).map(|unit| &unit.module)
    }

    fn is_exported(&self, position: u32) -> bool {
        self.declarations.modules.exported.iter().any(|range| (range.start..=range.end).contains(&position))
    }

    /// Leaves the names that are declared at certain tokens to the code of some modules.
    fn hide(&mut self, scope: ScopeId, modules: &[&String], is_hidden: impl Fn(&Self, u32) -> bool) {
        let names = self.scopes[scope].all().filter(|(_, declared)| !matches!(declared.entity, Entity::Namespace(_)));
        let names: Vec<_> = names.filter(|(_, declared)| is_hidden(self, declared.position)).collect();
        for (name, declared) in names {
            self.scopes[scope].withdraw(name, declared.entity);
            for &module in modules {
                let parts = self.declarations.modules.hidden.entry(module.clone()).or_default();
                let part = *parts.entry(scope).or_insert_with(|| self.scopes.add(ScopeKind::Block, scope));
                self.scopes[part].insert(name, declared);
            }
        }
    }

    /// Whether the using-directive at one token holds at another: one that is not exported stays in its module.
    #[inline]
    pub(in crate::sema) fn sees_directive(&self, directive: u32, position: u32) -> bool {
        self.declarations.modules.ended == 0
            || self
                .module_at(directive)
                .is_none_or(|module| self.module_at(position) == Some(module) || self.is_exported(directive))
    }

    /// The advice on a name that some module has in this scope, but not for the unit to see.
    pub(in crate::sema) fn why_hidden(&self, scope: ScopeId, name: Name) -> Option<String> {
        let declared =
            self.hidden_parts(scope).find_map(|part| self.scopes[part].get(FunctionName::Identifier(name)).next())?;
        let (module, name) = (self.module_at(declared.position)?, self.show(name));
        Some(match self.is_exported(declared.position) {
            true => format!(
                "'{name}' comes from the module '{module}': write 'import {module};', since only 'export import' passes a module on"
            ),
            false => format!("the module '{module}' declares '{name}', but without 'export'"),
        })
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
