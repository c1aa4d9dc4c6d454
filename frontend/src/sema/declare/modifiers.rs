//! Which of `static`, `mutable` and their kin each kind of declaration may have [dcl.spec].

use crate::sema::prelude::*;

#[derive(Clone, Copy)]
pub(in crate::sema) enum Declaring {
    Typedef,
    Parameter,
    Field,
    Variable,
    Function,
}

const STORAGE: Modifiers = Modifiers::STATIC.union(Modifiers::EXTERN);

impl Sema<'_> {
    pub(in crate::sema) fn check_modifiers(&mut self, specifiers: &tree::Specifiers, kind: Declaring) -> Result<()> {
        if specifiers.modifiers.contains(Modifiers::REPEATED) && specifiers.span.is_users() {
            self.require_ms_extensions(specifiers.span, "a keyword is repeated in this declaration")?;
        }
        let written = specifiers.modifiers - Modifiers::REPEATED;
        if written.is_empty() {
            return Ok(());
        }
        let (allowed, what) = self.allowed_modifiers(kind, written);
        if let Some((keyword, _)) = (written - allowed).iter_names().next() {
            fail!(self, specifiers.span, "{what} cannot be '{}'", keyword.to_lowercase());
        }
        if written.contains(STORAGE) {
            fail!(self, specifiers.span, "nothing can be both 'static' and 'extern'");
        }
        Ok(())
    }

    fn allowed_modifiers(&self, kind: Declaring, written: Modifiers) -> (Modifiers, &'static str) {
        let inlining = Modifiers::INLINE | Modifiers::CONSTEXPR;
        let (variable, inlining) =
            (STORAGE | inlining | Modifiers::THREAD_LOCAL | Modifiers::CONSTINIT, inlining | Modifiers::CONSTEVAL);
        match (kind, self.owner()) {
            (Declaring::Typedef, _) => (Modifiers::TYPEDEF, "a typedef"),
            (Declaring::Parameter, _) => (Modifiers::THIS, "a parameter"),
            (Declaring::Field, _) => (Modifiers::MUTABLE, "a non-static data member"),
            (Declaring::Variable, Owner::Class(_)) => (variable - Modifiers::EXTERN, "a static data member"),
            (Declaring::Variable, Owner::Function(_)) => (variable - Modifiers::INLINE, "a local variable"),
            (Declaring::Variable, Owner::Namespace(_)) => (variable, "a variable outside a class"),
            (Declaring::Function, _) if written.contains(Modifiers::FRIEND) => {
                (inlining | Modifiers::FRIEND, "a friend")
            }
            (Declaring::Function, Owner::Class(_)) => {
                (inlining | Modifiers::STATIC | Modifiers::VIRTUAL | Modifiers::EXPLICIT, "a member function")
            }
            (Declaring::Function, Owner::Function(_)) => {
                (inlining | Modifiers::EXTERN, "a function that is declared in a block")
            }
            // What is wrong with `virtual` or `explicit` here depends on whether this defines a member.
            (Declaring::Function, Owner::Namespace(_)) => {
                (inlining | STORAGE | Modifiers::VIRTUAL | Modifiers::EXPLICIT, "a function")
            }
        }
    }
}
