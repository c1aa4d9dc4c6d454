//! Base classes, and the ways to them [class.derived].

use crate::sema::prelude::*;

/// Each class lists all its bases, so a chain takes the square of its length.
const MAX_INHERITANCE_DEPTH: u32 = 1024;

pub(in crate::sema) enum BaseSearch {
    NotFound,
    Ambiguous,
    Found(BasePath),
}

impl<'a> Sema<'a> {
    pub(super) fn base_clause(&mut self, class: ClassId, bases: &[tree::BaseSpecifier<'a>]) -> Result<()> {
        for base in bases {
            if base.is_expansion {
                self.expand(base.name.span, |sema| sema.add_base(class, base))?;
            } else {
                self.add_base(class, base)?;
            }
        }
        Ok(())
    }

    fn add_base(&mut self, class: ClassId, written: &tree::BaseSpecifier<'a>) -> Result<()> {
        let span = written.name.span;
        let (ty, observed) = self.observe(|sema| sema.named_type(written.name, Filter::Scopes));
        let ty = ty?;
        self.refuse_placeholder(ty, span)?;
        if self.is_open(ty)
            && !matches!(
                self.kind(ty),
                TypeKind::Pointer(_) | TypeKind::LvalueReference(_) | TypeKind::RvalueReference(_)
            )
        {
            return self.add_unknown_base(class, ty, span);
        }
        let Some(base) = self.class_of(ty) else {
            fail!(self, span, "'{}' is not a class, so it cannot be a base", self.show(ty))
        };
        self.require_complete(ty, span)?;
        if self.program[base].is_union() || self.program[class].is_union() {
            fail!(self, span, "a union can neither have nor be a base");
        }
        if self.program[base].is(ClassProperties::FINAL) {
            fail!(self, span, "'{}' is 'final', so nothing can derive from it", self.show(base));
        }
        if self.program[class].bases.iter().any(|known| known.class == base) {
            fail!(self, span, "'{}' is already a direct base", self.show(base));
        }
        let depth = self.classes[base].inheritance_depth + 1;
        if depth > MAX_INHERITANCE_DEPTH {
            let message = format!("bases are nested more than {MAX_INHERITANCE_DEPTH} deep");
            return Err(self.abort(Diagnostic::error(span, message)));
        }
        let access = written.access.unwrap_or(self.classes[class].access);
        self.program[class].bases.push(Base { class: base, access, is_virtual: written.is_virtual, span });
        let mut all = self.classes[class].all_bases.clone();
        all.extend(self.classes[base].all_bases.iter().copied().chain([(base, written.is_virtual)]));
        all.sort_unstable();
        all.dedup();
        let has_errors = self.classes[base].has_errors;
        let is_dependent = observed.uses_template_parameter && !self.is_current_instantiation(base, class);
        let info = &mut self.classes[class];
        (info.all_bases, info.inheritance_depth) = (all, info.inheritance_depth.max(depth));
        info.dependent_bases.extend(is_dependent.then_some(base));
        if has_errors { Err(Failed) } else { Ok(()) }
    }

    /// Whether `outer` encloses `class` with no template between, and so is known where that is defined [temp.dep.type].
    fn is_current_instantiation(&self, outer: ClassId, class: ClassId) -> bool {
        match self.program[class] {
            Class { instance: None, owner: Owner::Class(owner), .. } => {
                owner == outer || self.is_current_instantiation(outer, owner)
            }
            _ => false,
        }
    }

    /// Whether `base` is a proper base of `derived`, as far as that is defined already.
    pub(in crate::sema) fn is_base_of(&self, base: ClassId, derived: ClassId) -> bool {
        self.classes[derived].all_bases.binary_search_by_key(&base, |&(class, _)| class).is_ok()
    }

    pub(in crate::sema) fn is_same_or_base_of(&self, base: ClassId, derived: ClassId) -> bool {
        base == derived || self.is_base_of(base, derived)
    }

    /// As `is_base_of`, for any two types. It instantiates `derived` if it must.
    pub(in crate::sema) fn derives_from(&mut self, derived: Type, base: Type, span: Span) -> bool {
        let (Some(derived), Some(base)) = (self.class_of(derived), self.class_of(base)) else { return false };
        derived != base && {
            self.try_complete(derived, span);
            self.is_base_of(base, derived)
        }
    }

    pub(in crate::sema) fn has_virtual_base(&self, class: ClassId, base: ClassId) -> bool {
        self.classes[class].all_bases.binary_search(&(base, true)).is_ok()
    }

    pub(in crate::sema) fn has_virtual_bases(&self, class: ClassId) -> bool {
        self.classes[class].all_bases.iter().any(|&(_, is_virtual)| is_virtual)
    }

    pub(in crate::sema) fn self_and_bases(&self, class: ClassId) -> Vec<ClassId> {
        let mut classes: Vec<_> =
            [class].into_iter().chain(self.classes[class].all_bases.iter().map(|&(base, _)| base)).collect();
        classes.dedup();
        classes
    }

    pub(in crate::sema) fn search_base(&self, derived: ClassId, base: ClassId) -> BaseSearch {
        let mut search = BaseSearch::NotFound;
        let virtual_bases = self.classes[derived]
            .all_bases
            .iter()
            .filter(|&&(_, is_virtual)| is_virtual)
            .map(|&(class, _)| Some(class));
        for virtual_base in [None].into_iter().chain(virtual_bases) {
            self.follow_non_virtual_bases(
                &mut BasePath { derived, virtual_base, steps: Vec::new() },
                base,
                &mut search,
            );
        }
        search
    }

    fn follow_non_virtual_bases(&self, path: &mut BasePath, target: ClassId, search: &mut BaseSearch) {
        let class = path.base();
        if class == target {
            *search =
                if let BaseSearch::NotFound = search { BaseSearch::Found(path.clone()) } else { BaseSearch::Ambiguous };
        } else if self.is_base_of(target, class) && !matches!(search, BaseSearch::Ambiguous) {
            for base in self.program[class].bases.iter().filter(|base| !base.is_virtual) {
                path.steps.push(base.class);
                self.follow_non_virtual_bases(path, target, search);
                path.steps.pop();
            }
        }
    }

    /// The way to a base that must be unambiguous and, unless access checks are off, accessible.
    pub(in crate::sema) fn base_path(&mut self, derived: ClassId, base: ClassId, span: Span) -> Result<BasePath> {
        match self.search_base(derived, base) {
            BaseSearch::Found(path) => self.check_base_access(derived, base, span).map(|()| path),
            BaseSearch::NotFound => {
                fail!(self, span, "'{}' is not a base of '{}'", self.show(base), self.show(derived))
            }
            BaseSearch::Ambiguous => Err(self.reject(|sema| {
                let holders = sema
                    .self_and_bases(derived)
                    .into_iter()
                    .flat_map(|class| sema.program[class].bases.iter().map(move |step| (class, step)));
                let steps: Vec<_> = holders.filter(|(_, step)| step.class == base).take(4).collect();
                let (base, derived) = (sema.show(base), sema.show(derived));
                let error = Diagnostic::error(
                    span,
                    format!("'{base}' is an ambiguous base: a '{derived}' holds more than one '{base}'"),
                );
                steps
                    .into_iter()
                    .fold(error, |error, (class, step)| {
                        error.note(step.span, format!("'{}' brings one", sema.show(class)))
                    })
                    .help(format!(
                        "go through the class in between, or inherit '{base}' virtually so that there is only one"
                    ))
            })),
        }
    }
}
