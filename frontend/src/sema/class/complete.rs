//! The closing brace: works out a class's properties from its members and bases, and lays it out.

use crate::layout;
use crate::sema::prelude::*;
use crate::sema::types::declarator::MAX_OBJECT_SIZE;

bitflags::bitflags! {
    /// What decides which special members a class has implicitly, and what they look like.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(in crate::sema) struct Specials: u16 {
        const DECLARES_CONSTRUCTOR = 1;
        const DECLARES_COPY_CONSTRUCTOR = 1 << 1;
        const DECLARES_MOVE_CONSTRUCTOR = 1 << 2;
        const DECLARES_COPY_ASSIGNMENT = 1 << 3;
        const DECLARES_MOVE_ASSIGNMENT = 1 << 4;
        const DECLARES_DESTRUCTOR = 1 << 5;
        const CONSTRUCTORS_ADDED = 1 << 6;
        const ASSIGNMENTS_ADDED = 1 << 7;
        /// Its copy constructor, or copy assignment, takes a reference to non-const.
        const COPIES_FROM_MUTABLE = 1 << 8;
        const ASSIGNS_FROM_MUTABLE = 1 << 9;
        /// It or some part of it declares a destructor, so that destroying it needs checking.
        const MENTIONS_DESTRUCTOR = 1 << 10;
        const CANNOT_BE_COPIED_OR_MOVED = 1 << 11;
        /// Some constructor may convert another type to it.
        const CONVERTS_OTHERS = 1 << 12;
    }
}

const TRIVIAL: ClassProperties = ClassProperties::TRIVIAL_DESTRUCTOR
    .union(ClassProperties::TRIVIAL_DEFAULT_CONSTRUCTOR)
    .union(ClassProperties::TRIVIAL_COPY)
    .union(ClassProperties::TRIVIAL_ASSIGNMENT);

/// The properties that a class loses if any part of it lacks them.
const OF_ALL_PARTS: ClassProperties =
    TRIVIAL.union(ClassProperties::STANDARD_LAYOUT).union(ClassProperties::LAYOUT_POD);

struct Summary {
    properties: ClassProperties,
    specials: Specials,
    /// Those of the parts, which hold where the class has the implicit member.
    inherited: Specials,
}

impl Sema<'_> {
    pub(in crate::sema) fn complete_class(&mut self, class: ClassId) {
        if self.options.standard >= 2020 {
            self.declare_implicit_equalities(class);
            self.disable_ineligible_members(class);
        }
        let properties = self.program[class].properties | OF_ALL_PARTS | ClassProperties::AGGREGATE;
        let mut summary = Summary { properties, specials: Specials::empty(), inherited: Specials::empty() };
        self.summarize_bases(class, &mut summary);
        self.summarize_fields(class, &mut summary);
        self.summarize_methods(class, &mut summary);
        let Summary { mut properties, specials, .. } = summary;
        if properties.contains(ClassProperties::POLYMORPHIC) || self.has_virtual_bases(class) {
            properties |= ClassProperties::DYNAMIC;
            properties -= (OF_ALL_PARTS - ClassProperties::TRIVIAL_DESTRUCTOR) | ClassProperties::AGGREGATE;
        }
        if !properties.contains(ClassProperties::AGGREGATE | ClassProperties::TRIVIAL_DESTRUCTOR) {
            properties -= ClassProperties::LAYOUT_POD;
        }
        // The layout is the same in every standard, though C++20 has fewer aggregates.
        if self.options.standard >= 2020 && specials.contains(Specials::DECLARES_CONSTRUCTOR) {
            properties -= ClassProperties::AGGREGATE;
        }
        let is_plain = properties.contains(ClassProperties::TRIVIAL_COPY | ClassProperties::TRIVIAL_DESTRUCTOR);
        properties.set(
            ClassProperties::TRIVIAL_FOR_CALLS,
            is_plain && !specials.contains(Specials::CANNOT_BE_COPIED_OR_MOVED),
        );
        (self.program[class].properties, self.classes[class].specials) = (properties, specials);
        if !properties.contains(ClassProperties::TRIVIAL_DESTRUCTOR) {
            self.destructor(class);
        }
        if properties.contains(ClassProperties::POLYMORPHIC) {
            self.declare_overriding_assignments(class);
        }
        self.lay_out(class);
        if self.program[class].span.is_users() {
            let _ = self.demand_kept_members(class);
        }
    }

    /// Of several special members of one kind, only the most constrained one that is satisfied counts [special].
    fn disable_ineligible_members(&mut self, class: ClassId) {
        let mut specials = self.program[class].methods.clone();
        specials.retain(|&method| self.program[method].special.is_some());
        for &method in &specials {
            let Function { special, span, properties, .. } = self.program[method];
            let rivals: Vec<_> =
                specials.iter().copied().filter(|&it| it != method && self.program[it].special == special).collect();
            // Asking could need a class that is not complete yet, so it is left where the answer changes nothing.
            if rivals.is_empty()
                && (properties.contains(FunctionProperties::DEFAULTED)
                    || special == Some(SpecialMember::DefaultConstructor))
            {
                continue;
            }
            let is_eligible = self.meets_constraint(method, span)
                && !rivals.into_iter().any(|rival| {
                    self.compare_function_constraints(rival, method).is_lt() && self.meets_constraint(rival, span)
                });
            match (is_eligible, special == Some(SpecialMember::Destructor)) {
                (true, true) => self.program[class].destructor = Some(method),
                (true, false) => {}
                (false, true) => self.program[class].methods.retain(|&it| it != method),
                (false, false) => {
                    self.program[method].properties |= FunctionProperties::DELETED;
                    self.functions[method].is_unsettled = false;
                }
            }
        }
    }

    fn lay_out(&mut self, class: ClassId) {
        let layout = layout::lay_out(&self.program, class);
        if layout.size > MAX_OBJECT_SIZE {
            self.report(Diagnostic::error(
                self.program[class].span,
                "this class is too large: an object has at most 2^47 bytes",
            ));
        }
        if layout::base_subobjects(&self.program, &layout) > layout::MAX_BASE_SUBOBJECTS {
            let message = format!("this class has more than {} base subobjects", layout::MAX_BASE_SUBOBJECTS);
            let help = "a base that is inherited twice is there twice, unless it is virtual";
            self.abort(Diagnostic::error(self.program[class].span, message).help(help));
        }
        if layout::virtual_base_offsets(&self.program, &layout) > layout::MAX_VIRTUAL_BASE_OFFSETS {
            let limit = layout::MAX_VIRTUAL_BASE_OFFSETS;
            let message = format!("the vtables of this class would hold more than {limit} offsets of virtual bases");
            let help = "each virtual base needs tables for all of its own; shorten the chain";
            self.abort(Diagnostic::error(self.program[class].span, message).help(help));
        }
        self.program[class].layout = Some(layout);
        self.classes[class].is_being_defined = false;
        if self.program[class].is(ClassProperties::POLYMORPHIC) {
            self.check_final_overriders(class);
        }
    }

    fn summarize_part(&self, part: ClassId, summary: &mut Summary) {
        let properties = self.program[part].properties;
        summary.properties -= OF_ALL_PARTS - properties;
        summary.properties |= properties & ClassProperties::HAS_MUTABLE_FIELD;
        summary.inherited |= self.classes[part].specials;
        // An anonymous union is never destroyed, but its members still count against the class around it.
        if properties.contains(ClassProperties::ANONYMOUS) && self.program[part].destructor.is_some() {
            summary.properties -= ClassProperties::TRIVIAL_DESTRUCTOR;
        }
    }

    fn summarize_bases(&self, class: ClassId, summary: &mut Summary) {
        let entity = &self.program[class];
        for base in &entity.bases {
            self.summarize_part(base.class, summary);
            summary.properties |= self.program[base.class].properties & ClassProperties::POLYMORPHIC;
            summary.properties -= ClassProperties::LAYOUT_POD;
            if base.access != Access::Public || self.options.standard < 2017 {
                summary.properties -= ClassProperties::AGGREGATE;
            }
        }
        if !self.has_standard_arrangement(class) {
            summary.properties -= ClassProperties::STANDARD_LAYOUT;
        }
    }

    /// What standard layout asks of a class beyond its parts [class.prop]. Like g++, it compares the first member
    /// with the direct bases only.
    fn has_standard_arrangement(&self, class: ClassId) -> bool {
        let Class { bases, fields, .. } = &self.program[class];
        let has_fields =
            |base: &&Base| !self.program[base.class].fields.is_empty() || !self.program.layout(base.class).is_empty;
        let subobjects: usize = bases.iter().map(|base| 1 + self.classes[base.class].all_bases.len()).sum();
        let first_member = fields.first().and_then(|&field| self.class_of(self.program[field].ty));
        bases.iter().filter(has_fields).count() + usize::from(!fields.is_empty()) <= 1
            && subobjects == self.classes[class].all_bases.len()
            && bases.iter().all(|base| Some(base.class) != first_member)
            && fields.windows(2).all(|pair| self.program[pair[0]].access == self.program[pair[1]].access)
    }

    fn summarize_fields(&self, class: ClassId, summary: &mut Summary) {
        for &id in self.program[class].fields.iter().filter(|&&field| !self.is_padding_field(field)) {
            let field = &self.program[id];
            if let Some(part) = self.element_class(field.ty) {
                self.summarize_part(part, summary);
            }
            if field.access != Access::Public {
                summary.properties -= ClassProperties::AGGREGATE;
            }
            if self.program.types.is_reference(field.ty) {
                summary.properties -= ClassProperties::STANDARD_LAYOUT | ClassProperties::LAYOUT_POD;
            }
            if field.has_no_unique_address {
                summary.properties -= ClassProperties::LAYOUT_POD;
            }
            if self.declarations.field_defaults.contains_key(&id) {
                summary.properties -= ClassProperties::TRIVIAL_DEFAULT_CONSTRUCTOR | ClassProperties::LAYOUT_POD;
            }
            if field.is_mutable {
                summary.properties |= ClassProperties::HAS_MUTABLE_FIELD;
            }
        }
    }

    /// Records which methods, from the one numbered `first`, are inline by what the class itself says.
    pub(in crate::sema) fn note_inline_methods(&mut self, class: ClassId, first: usize) {
        let Program { classes, functions, .. } = &mut self.program;
        for &method in &classes[class].methods[first..] {
            let properties = &mut functions[method].properties;
            properties.set(FunctionProperties::INLINE_IN_CLASS, properties.contains(FunctionProperties::INLINE));
        }
    }

    fn summarize_methods(&mut self, class: ClassId, summary: &mut Summary) {
        let (mut has_usable_copy, mut has_default_constructor) = (false, false);
        self.note_inline_methods(class, 0);
        for &method in &self.program[class].methods {
            self.summarize_method(method, summary);
            let function = &self.program[method];
            has_default_constructor |= function.special == Some(SpecialMember::DefaultConstructor);
            let is_unusable = function.is(FunctionProperties::DELETED)
                || (function.is(FunctionProperties::DEFAULTED)
                    && summary.inherited.contains(Specials::CANNOT_BE_COPIED_OR_MOVED));
            has_usable_copy |=
                matches!(function.special, Some(SpecialMember::CopyConstructor | SpecialMember::MoveConstructor))
                    && !is_unusable;
        }
        let is_template = |declared: Declared| matches!(declared.entity, Entity::FunctionTemplate(_));
        if self.scopes[self.classes[class].scope].get(FunctionName::Constructor).any(is_template) {
            summary.specials |= Specials::DECLARES_CONSTRUCTOR | Specials::CONVERTS_OTHERS;
            summary.properties -= ClassProperties::AGGREGATE;
        }
        if !self.classes[class].inherits_constructors_of.is_empty() || self.program[class].closure.is_some() {
            summary.specials |= Specials::CONVERTS_OTHERS;
            summary.properties -= ClassProperties::AGGREGATE;
        }
        let Summary { specials, inherited, properties } = summary;
        if specials.contains(Specials::DECLARES_CONSTRUCTOR) && !has_default_constructor {
            *properties -= ClassProperties::TRIVIAL_DEFAULT_CONSTRUCTOR;
        }
        *specials |= *inherited & Specials::MENTIONS_DESTRUCTOR;
        if !specials.contains(Specials::DECLARES_COPY_CONSTRUCTOR) {
            *specials |= *inherited & Specials::COPIES_FROM_MUTABLE;
        }
        if !specials.contains(Specials::DECLARES_COPY_ASSIGNMENT) {
            *specials |= *inherited & Specials::ASSIGNS_FROM_MUTABLE;
        }
        let has_implicit_copy = !specials.intersects(
            Specials::DECLARES_COPY_CONSTRUCTOR
                | Specials::DECLARES_MOVE_CONSTRUCTOR
                | Specials::DECLARES_MOVE_ASSIGNMENT,
        );
        let can_be_copied =
            has_usable_copy || (has_implicit_copy && !inherited.contains(Specials::CANNOT_BE_COPIED_OR_MOVED));
        specials.set(Specials::CANNOT_BE_COPIED_OR_MOVED, !can_be_copied);
    }

    fn summarize_method(&self, method: FunctionId, summary: &mut Summary) {
        let function = &self.program[method];
        let is_provided = !function.properties.intersects(FunctionProperties::DEFAULTED | FunctionProperties::DELETED);
        let is_virtual = function.is(FunctionProperties::VIRTUAL);
        if is_virtual {
            summary.properties |= ClassProperties::POLYMORPHIC;
        }
        if function.name == FunctionName::Constructor {
            summary.specials |= Specials::DECLARES_CONSTRUCTOR;
            if is_provided || function.is(FunctionProperties::EXPLICIT) {
                summary.properties -= ClassProperties::AGGREGATE;
            }
            let copies =
                matches!(function.special, Some(SpecialMember::CopyConstructor | SpecialMember::MoveConstructor));
            // A definition outside the class may yet add default arguments.
            let signature = self.program.signature(method);
            let takes_any = !signature.parameters.is_empty() || signature.is_variadic;
            if takes_any && !copies && !function.is(FunctionProperties::EXPLICIT) {
                summary.specials |= Specials::CONVERTS_OTHERS;
            }
        }
        let Some(special) = function.special else { return };
        let (declares, from_mutable, loses) = match special {
            SpecialMember::DefaultConstructor => {
                (Specials::empty(), Specials::empty(), ClassProperties::TRIVIAL_DEFAULT_CONSTRUCTOR)
            }
            SpecialMember::CopyConstructor => {
                (Specials::DECLARES_COPY_CONSTRUCTOR, Specials::COPIES_FROM_MUTABLE, ClassProperties::TRIVIAL_COPY)
            }
            SpecialMember::MoveConstructor => {
                (Specials::DECLARES_MOVE_CONSTRUCTOR, Specials::empty(), ClassProperties::TRIVIAL_COPY)
            }
            SpecialMember::CopyAssignment => (
                Specials::DECLARES_COPY_ASSIGNMENT,
                Specials::ASSIGNS_FROM_MUTABLE,
                ClassProperties::TRIVIAL_ASSIGNMENT | ClassProperties::LAYOUT_POD,
            ),
            SpecialMember::MoveAssignment => {
                (Specials::DECLARES_MOVE_ASSIGNMENT, Specials::empty(), ClassProperties::TRIVIAL_ASSIGNMENT)
            }
            SpecialMember::Destructor => (
                Specials::DECLARES_DESTRUCTOR | Specials::MENTIONS_DESTRUCTOR,
                Specials::empty(),
                ClassProperties::TRIVIAL_DESTRUCTOR,
            ),
        };
        let source = self.program.signature(method).parameters.first().and_then(|&ty| self.program.types.referent(ty));
        let is_first = !summary.specials.intersects(declares);
        let takes_mutable = source.is_some_and(|source| !source.is_const());
        summary.specials.set(from_mutable, takes_mutable && (is_first || summary.specials.contains(from_mutable)));
        summary.specials |= declares;
        if is_provided || is_virtual {
            summary.properties -= loses;
        }
    }
}
