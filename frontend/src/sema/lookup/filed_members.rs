//! The member functions and typedefs of a system header's class that nothing has asked for yet.
//!
//! A program uses a few of `std::string`'s two hundred members. Those that have no part in the layout, the vtable or the
//! special members are only filed by name where the class is defined, and declared when that name is looked up in it.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::outline::{self, MemberName};
use crate::sema::prelude::*;
use crate::sema::report::Subject;

/// The members of one class, with each name's in the order of their declarations.
#[derive(Default)]
pub(in crate::sema) struct FiledMembers(FxHashMap<FunctionName, SmallVec<[(TokenRange, Access); 1]>>);

impl FiledMembers {
    pub fn names(&self) -> impl Iterator<Item = FunctionName> + '_ {
        self.0.keys().copied()
    }
}

impl Sema<'_> {
    pub(in crate::sema) fn may_file_members(&self, class: ClassId, body: TokenRange) -> bool {
        self.span_of(body).is_system() && !self.is_first_phase() && !self.is_pattern(class)
    }

    /// Files the member that `range` starts with, and moves past it. Tells if it could.
    pub(in crate::sema) fn file_member(&mut self, class: ClassId, range: &mut TokenRange) -> bool {
        let outline = || outline::member(self.tokens, range.start as usize);
        let Some(member) = *self.index.members.entry(range.start).or_insert_with(outline) else { return false };
        let name = match member.name {
            MemberName::Identifier(name) => FunctionName::Identifier(name),
            // Completing the class looks for these.
            MemberName::Operator(Operator::Assign | Operator::Equal) => return false,
            MemberName::Operator(operator) => FunctionName::Operator(operator),
        };
        if self.may_override(class, name) {
            return false;
        }
        let info = &mut self.classes[class];
        let tokens = TokenRange { start: std::mem::replace(&mut range.start, member.end), end: member.end };
        info.filed.0.entry(name).or_default().push((tokens, info.access));
        self.scopes[info.scope].expect(name);
        true
    }

    fn may_override(&self, class: ClassId, name: FunctionName) -> bool {
        let bases = self.classes[class].all_bases.iter().map(|&(base, _)| &self.program[base]);
        let methods = bases.filter(|base| base.is(ClassProperties::POLYMORPHIC)).flat_map(|base| &base.methods);
        methods.map(|&method| &self.program[method]).any(|it| it.name == name && it.is(FunctionProperties::VIRTUAL))
    }

    pub(super) fn ask_bases_for(&mut self, class: ClassId, name: FunctionName, span: Span) {
        for base in 0..self.classes[class].all_bases.len() {
            self.ask_class_for(self.classes[class].all_bases[base].0, name, span);
        }
    }

    /// Before a declaration outside a class is matched with those of a scope of any kind.
    pub(in crate::sema) fn ask_scope_for(&mut self, scope: ScopeId, name: FunctionName, span: Span) {
        if let ScopeKind::Class(class) = self.scopes[scope].kind {
            self.ask_class_for(class, name, span);
        }
    }

    /// Before the members of a class that have such names are gone through.
    pub(in crate::sema) fn ask_class_for_all(
        &mut self,
        class: ClassId,
        is_wanted: impl Fn(&Self, FunctionName) -> bool,
        span: Span,
    ) {
        let wanted = self.classes[class].filed.0.iter().filter(|&(&name, _)| is_wanted(self, name));
        let mut names: Vec<_> = wanted.map(|(&name, overloads)| (overloads[0].0.start, name)).collect();
        names.sort_unstable_by_key(|&(start, _)| start);
        names.into_iter().for_each(|(_, name)| self.ask_class_for(class, name, span));
    }

    /// All overloads leave the file at once, so that the declaration of one sees only those before it.
    #[inline]
    pub(in crate::sema) fn ask_class_for(&mut self, class: ClassId, name: FunctionName, span: Span) {
        let info = &mut self.classes[class];
        if !info.filed.0.is_empty()
            && self.scopes[info.scope].may_declare(name.into())
            && let Some(overloads) = info.filed.0.remove(&name)
        {
            self.read_members(class, &overloads, span);
        }
    }

    fn read_members(&mut self, class: ClassId, members: &[(TokenRange, Access)], span: Span) {
        let (access, earlier) = (self.classes[class].access, self.program[class].methods.len());
        let outcome = self.instantiating(Subject::Class(class), span, self.classes[class].scope, |sema| {
            sema.context.acting_for = Some(class.into());
            for &(mut tokens, access) in members {
                sema.classes[class].access = access;
                let position = (!sema.is_templated()).then_some(tokens);
                sema.where_it_stands(position, |sema| sema.member_declaration(class, &mut tokens));
            }
            Ok(())
        });
        self.classes[class].has_errors |= outcome.is_err();
        self.classes[class].access = access;
        self.note_inline_methods(class, earlier);
    }
}
