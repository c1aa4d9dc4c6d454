//! Member access control [class.access].

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::sema::prelude::*;

/// Who can be granted access.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::sema) enum Friend {
    Class(ClassId),
    Function(FunctionId),
    /// Every instance of the template.
    Template(TemplateId),
}

impl Friend {
    fn of(owner: Owner) -> Option<Friend> {
        match owner {
            Owner::Class(class) => Some(Friend::Class(class)),
            Owner::Function(function) => Some(Friend::Function(function)),
            Owner::Namespace(_) => None,
        }
    }
}

impl From<ClassId> for Friend {
    fn from(class: ClassId) -> Friend {
        Friend::Class(class)
    }
}

impl From<FunctionId> for Friend {
    fn from(function: FunctionId) -> Friend {
        Friend::Function(function)
    }
}

#[derive(Default)]
pub(in crate::sema) struct Friendships {
    /// The classes that name each friend.
    granted: FxHashMap<Friend, Vec<ClassId>>,
    function_names: FxHashSet<FunctionName>,
}

/// The classes whose private members the present code may name.
type Privileged = SmallVec<[ClassId; 8]>;

impl<'a> Sema<'a> {
    pub(in crate::sema) fn befriend(&mut self, class: ClassId, friend: Friend) {
        self.friendships.granted.entry(friend).or_default().push(class);
        if let Friend::Function(function) = friend {
            self.friendships.function_names.insert(self.program[function].name);
        }
    }

    /// Whether this may define a member or friend outside its class. Which one is known only after its types have
    /// been analysed, so those go unchecked.
    pub(in crate::sema) fn may_be_privileged(&self, declarator: &tree::Declarator<'a>) -> bool {
        let tree::DeclaratorName::Path(path) = declarator.name else { return false };
        let name = match path.last.id {
            _ if path.is_qualified() => return true,
            tree::Id::Identifier(name) => FunctionName::Identifier(name),
            tree::Id::Operator(operator) => FunctionName::Operator(operator),
            _ => return false,
        };
        matches!(self.owner(), Owner::Namespace(_)) && self.friendships.function_names.contains(&name)
    }

    /// `object` is the class of the object through which a non-static member is reached.
    pub(in crate::sema) fn check_access(
        &mut self,
        member: Declared,
        naming_class: Option<ClassId>,
        object: Option<ClassId>,
        span: Span,
    ) -> Result<()> {
        let (Some(declaring), Some(naming)) = (member.class, naming_class) else { return Ok(()) };
        if !self.checks_access() || (member.access == Access::Public && self.is_reachable_base(naming, declaring, &[]))
        {
            return Ok(());
        }
        let privileged = self.privileged_classes();
        let is_reachable = self.is_reachable_base(naming, declaring, &privileged);
        if is_reachable && self.permits(declaring, member.access, object, &privileged) {
            return Ok(());
        }
        Err(self.reject(|sema| {
            let (class, declared_at) = (sema.show(declaring), sema.entity_span(member.entity));
            let name =
                if let Entity::Function(function) = member.entity { sema.show(function) } else { sema.show(span) };
            match member.access {
                Access::Private => Diagnostic::error(span, format!("'{name}' is a private member of '{class}'"))
                    .note(declared_at, "declared private here")
                    .help_if_any(sema.advice_for_private(declaring, member.entity)),
                Access::Protected if is_reachable => {
                    let error = Diagnostic::error(span, format!("'{name}' is a protected member of '{class}'"))
                        .note(declared_at, "declared protected here");
                    let is_derived = sema.permits(declaring, Access::Protected, None, &privileged);
                    if is_derived {
                        error.help("a derived class reaches it only in objects of its own type")
                    } else {
                        error
                    }
                }
                _ => sema.inaccessible_base_error(naming, declaring, span),
            }
        }))
    }

    pub(in crate::sema) fn check_base_access(&mut self, derived: ClassId, base: ClassId, span: Span) -> Result<()> {
        if !self.checks_access()
            || self.is_reachable_base(derived, base, &[])
            || self.is_reachable_base(derived, base, &self.privileged_classes())
        {
            return Ok(());
        }
        Err(self.reject(|sema| sema.inaccessible_base_error(derived, base, span)))
    }

    fn inaccessible_base_error(&self, derived: ClassId, base: ClassId, span: Span) -> Diagnostic {
        let error = Diagnostic::error(
            span,
            format!("'{}' is an inaccessible base of '{}'", self.show(base), self.show(derived)),
        );
        let mut steps = self.self_and_bases(derived).into_iter().flat_map(|class| &self.program[class].bases);
        match steps.find(|step| step.access != Access::Public && self.is_same_or_base_of(base, step.class)) {
            Some(step) => {
                let access = if step.access == Access::Private { "private" } else { "protected" };
                error
                    .note(step.span, format!("this inheritance is {access}"))
                    .help(format!("write 'public {}' there, and it can be reached from anywhere", self.show(step.span)))
            }
            None => error,
        }
    }

    fn checks_access(&self) -> bool {
        self.context.checks_access && self.options.access_control
    }

    fn is_reachable_base(&self, derived: ClassId, base: ClassId, privileged: &[ClassId]) -> bool {
        if derived == base {
            return true;
        }
        let (mut reached, mut next) = (SmallVec::<[ClassId; 8]>::from_slice(&[derived]), 0);
        while let Some(&class) = reached.get(next) {
            if class == base {
                return true;
            }
            for step in &self.program[class].bases {
                if self.is_same_or_base_of(base, step.class)
                    && !reached.contains(&step.class)
                    && self.permits(class, step.access, None, privileged)
                {
                    reached.push(step.class);
                }
            }
            next += 1;
        }
        false
    }

    /// Whether something with this access in `class` may be named [class.access.base], [class.protected].
    fn permits(&self, class: ClassId, access: Access, object: Option<ClassId>, privileged: &[ClassId]) -> bool {
        let reaches_protected = |&own: &ClassId| {
            self.is_base_of(class, own) && object.is_none_or(|object| self.is_same_or_base_of(own, object))
        };
        access == Access::Public
            || privileged.contains(&class)
            || (access == Access::Protected && privileged.iter().any(reaches_protected))
    }

    fn privileged_classes(&self) -> Privileged {
        let here = Friend::of(self.owner());
        // A friend that is defined in a class has the access of its members, as with GCC 13 and later [CWG 1699].
        let around = self.scopes.outwards(self.context.scope).filter_map(|scope| match self.scopes[scope].kind {
            ScopeKind::Class(class) => Some(Friend::Class(class)),
            _ => None,
        });
        let (mut privileged, mut seen) = (Privileged::new(), SmallVec::<[Friend; 8]>::new());
        for innermost in here.into_iter().chain(around).chain(self.context.acting_for) {
            let mut next = Some(innermost);
            while let Some(who) = next.filter(|who| !seen.contains(who)) {
                seen.push(who);
                next = Friend::of(self.add_privileges(who, &mut privileged));
            }
        }
        privileged
    }

    /// Gives the owner, whose privileges it has too.
    fn add_privileges(&self, who: Friend, privileged: &mut Privileged) -> Owner {
        let (instance, owner) = match who {
            Friend::Class(class) => {
                privileged.push(class);
                (self.program[class].instance, self.program[class].owner)
            }
            Friend::Function(function) => (self.program[function].instance, self.program[function].owner),
            Friend::Template(template) => (None, self.program[template].owner),
        };
        for friend in std::iter::once(who).chain(instance.map(|instance| Friend::Template(instance.template))) {
            privileged.extend(self.friendships.granted.get(&friend).into_iter().flatten().copied());
        }
        owner
    }
}
