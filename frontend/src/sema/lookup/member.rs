//! Lookup in a class and its bases [class.member.lookup].

use smallvec::SmallVec;

use crate::sema::prelude::*;

/// The declarations that one base subobject offers.
struct Hit {
    found: Found,
    class: ClassId,
    /// The virtual base in which the subobject lies.
    virtual_base: Option<ClassId>,
}

struct Search {
    name: FunctionName,
    filter: Filter,
    skips_dependent_bases: bool,
    visited: SmallVec<[(ClassId, Option<ClassId>); 8]>,
    hits: SmallVec<[Hit; 1]>,
}

impl Search {
    fn new(name: FunctionName, filter: Filter) -> Search {
        Search { name, filter, skips_dependent_bases: false, visited: SmallVec::new(), hits: SmallVec::new() }
    }
}

impl Sema<'_> {
    pub(in crate::sema) fn lookup_member(
        &mut self,
        class: ClassId,
        name: FunctionName,
        filter: Filter,
        span: Span,
    ) -> Result<Found> {
        let found = self.search_hierarchy(class, Search::new(name, filter), span)?;
        Ok(match name {
            FunctionName::Conversion(to) if found.is_empty() => self.lookup_conversion_templates(class, to, span),
            _ => found,
        })
    }

    /// An unqualified name in a template is bound before its dependent bases are known [temp.dep].
    pub(super) fn lookup_unqualified_member(
        &mut self,
        class: ClassId,
        name: FunctionName,
        filter: Filter,
        span: Span,
    ) -> Result<Found> {
        let search = Search { skips_dependent_bases: !self.options.ms_extensions, ..Search::new(name, filter) };
        self.search_hierarchy(class, search, span)
    }

    fn search_hierarchy(&mut self, class: ClassId, mut search: Search, span: Span) -> Result<Found> {
        let name = search.name;
        if name == FunctionName::Operator(Operator::Assign) {
            self.declare_implicit_assignments(class);
        }
        self.ask_class_for(class, name, span);
        if let Some(found) = self.declared_by(class, &search) {
            return self.require_unambiguous(Found { naming_class: Some(class), ..found }, name, span);
        }
        self.ask_bases_for(class, name, span);
        self.search_bases(class, None, &mut search);
        let mut found = Found { naming_class: Some(class), ..Found::default() };
        let is_dominated = |hit: &Hit| {
            hit.virtual_base
                .is_some_and(|base| search.hits.iter().any(|other| self.has_virtual_base(other.class, base)))
        };
        let mut first_class = None;
        let mut is_ambiguous = false;
        for hit in search.hits.iter().filter(|hit| !is_dominated(hit)) {
            let before = found.members.len();
            hit.found.members.iter().for_each(|&member| found.add(member));
            is_ambiguous |= *first_class.get_or_insert(hit.class) != hit.class && found.members.len() > before;
        }
        if is_ambiguous && found.members.iter().all(|member| member.entity.is_function()) {
            return Err(self.reject(|sema| sema.ambiguous_name_error(&found, name, span)));
        }
        // The injected names of several instances agree on the template [temp.local].
        let template_of = |member: &Declared| match member.entity {
            Entity::Tag(ty) if self.class_of(ty) == member.class => Some(self.instance_of(ty)?.template),
            _ => None,
        };
        if let [first, _, ..] = found.members[..]
            && let Some(template) = template_of(&first)
            && found.members.iter().all(|member| template_of(member) == Some(template))
        {
            found.members = [Declared::new(Entity::Template(template), 0)].into();
        }
        self.require_unambiguous(found, name, span)
    }

    #[inline]
    fn declared_by(&self, class: ClassId, search: &Search) -> Option<Found> {
        let (scope, mut found) = (self.classes[class].scope, Found::default());
        if self.scopes[scope].may_declare(search.name.into()) {
            self.search_scope(scope, search.name, Declared::ANYWHERE, search.filter, &mut found);
            self.drop_hidden_usings(&mut found);
        }
        Some(found).filter(|found| !found.is_empty())
    }

    fn search_bases(&self, class: ClassId, virtual_base: Option<ClassId>, search: &mut Search) {
        let bases = &self.program[class].bases;
        let skips_dependent_bases = std::mem::take(&mut search.skips_dependent_bases);
        for base in bases {
            let step = (base.class, if base.is_virtual { Some(base.class) } else { virtual_base });
            if skips_dependent_bases && self.classes[class].dependent_bases.contains(&base.class) {
                continue;
            }
            // Only several bases can lead to one class twice.
            if bases.len() > 1 || !search.visited.is_empty() {
                if search.visited.contains(&step) {
                    continue;
                }
                search.visited.push(step);
            }
            let (class, virtual_base) = step;
            match self.declared_by(class, search) {
                Some(found) => search.hits.push(Hit { found, class, virtual_base }),
                None => self.search_bases(class, virtual_base, search),
            }
        }
    }

    /// A member function hides one with the same parameters that `using` brought in [namespace.udecl].
    fn drop_hidden_usings(&self, found: &mut Found) {
        if !found.members.iter().any(|member| member.is_using) {
            return;
        }
        let own = found.members.clone();
        found.members.retain(|member| {
            !member.is_using
                || !own.iter().any(|other| match (member.entity, other.entity) {
                    (Entity::Function(used), Entity::Function(own)) if !other.is_using => {
                        self.has_same_parameters(self.program[used].ty, self.program[own].ty)
                    }
                    _ => false,
                })
        });
    }

    /// The conversion functions of a class that no derived class's hides [class.conv.fct].
    pub(in crate::sema) fn conversion_functions(&self, class: ClassId) -> Vec<(FunctionName, Declared)> {
        let mut all = self.classes[class].conversions.clone();
        let bases = self.classes[class].all_bases.iter().map(|&(base, _)| base);
        let declaring: Vec<_> = bases.filter(|&base| !self.classes[base].conversions.is_empty()).collect();
        for &base in &declaring {
            for &(name, declared) in &self.classes[base].conversions {
                let hides = |&other: &ClassId| {
                    self.is_base_of(base, other) && self.classes[other].conversions.iter().any(|&(own, _)| own == name)
                };
                let is_known = all.iter().any(|(_, known)| known.entity == declared.entity);
                if !is_known && !declaring.iter().chain([&class]).any(hides) {
                    all.push((name, declared));
                }
            }
        }
        all
    }

    /// `x.operator int` also names the instances of conversion templates [temp.mem].
    fn lookup_conversion_templates(&mut self, class: ClassId, to: Type, span: Span) -> Found {
        let mut found = Found { naming_class: Some(class), ..Found::default() };
        for (_, declared) in self.conversion_functions(class) {
            if let Entity::FunctionTemplate(template) = declared.entity
                && let Some(function) = self.deduce_conversion(template, to, span)
                && self.program.signature(function).result == to
            {
                found.add(Declared { entity: Entity::Function(function), ..declared });
            }
        }
        found
    }
}
