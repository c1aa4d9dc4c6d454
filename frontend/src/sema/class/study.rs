//! What the views show and a build never asks for: every special member of the user's classes, and what is wanted by name.

use rustc_hash::FxHashMap;

use crate::sema::prelude::*;

impl Sema<'_> {
    pub(in crate::sema) fn prepare_for_views(&mut self) {
        self.ask_for_wanted_names();
        for (owner, alias, class) in self.program.class_aliases.clone() {
            let alias = self.program.names.text(alias);
            let is_wanted = self.options.wanted_names.iter().any(|wanted| wanted.rsplit("::").next() == Some(alias));
            if is_wanted && matches!(owner, Owner::Namespace(_)) {
                self.try_complete(class, Span::default());
            }
        }
        let users = self.program.classes.iter().filter(|(_, class)| class.span.is_users());
        let wanted = self.wanted_words();
        for class in users.map(|(id, _)| id).collect::<Vec<_>>() {
            if wanted.contains(&self.program[class].name) {
                self.try_complete(class, self.program[class].span);
            }
            if self.program[class].is_complete() {
                self.settle_special_members(class);
            }
        }
        for &field in self.declarations.field_defaults.keys() {
            self.program.remarks.default_initializers.entry(field).or_default();
        }
        self.note_comparisons();
        self.note_constructor_templates();
        self.note_constraints();
    }

    fn note_comparisons(&mut self) {
        for function in self.program.functions.keys().collect::<Vec<_>>() {
            let span = self.program[function].span;
            if span.is_users()
                && self.program[function].is(FunctionProperties::DEFAULTED)
                && let Some(class) = self.compared_class(function).filter(|&class| self.program[class].is_complete())
            {
                let _ = self.silently(|sema| {
                    sema.settle_defaulted(function, span)?;
                    sema.deduce_result(function, span)?;
                    sema.is_noexcept(function, span)
                });
                let ty = self.program[class].ty;
                self.program.remarks.defaulted_comparisons.entry(ty).or_default().push(function);
            }
        }
    }

    fn note_constructor_templates(&mut self) {
        let Program { functions, templates, remarks, .. } = &mut self.program;
        let defined = functions.iter().filter(|(_, it)| it.name == FunctionName::Constructor && it.body.is_some());
        let instances: FxHashMap<_, _> = defined.filter_map(|(id, it)| Some((it.instance?.template, id))).collect();
        for (id, template) in templates.iter().filter(|(_, it)| it.name == FunctionName::Constructor) {
            if let Owner::Class(class) = template.owner {
                remarks.constructor_templates.entry(class).or_default().push(instances.get(&id).copied());
            }
        }
    }

    fn settle_special_members(&mut self, class: ClassId) {
        let span = self.program[class].span;
        self.declare_implicit_constructors(class);
        self.declare_implicit_assignments(class);
        self.destructor(class);
        for method in self.program[class].methods.clone() {
            let _ = self.settle_defaulted(method, span);
            let Function { special, properties, .. } = self.program[method];
            if special.is_some() && !properties.contains(FunctionProperties::DELETED) {
                let _ = self.silently(|sema| sema.is_noexcept(method, span));
            }
        }
    }
}
