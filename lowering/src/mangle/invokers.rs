//! The function that a generic lambda converts to. Where the lambda deduces its result, g++ declares that of this
//! function as the `decltype` of the call that it makes, and the symbol spells the call out.
//!
//! ```text
//! [](auto x) { ... }      template <class T> static auto _FUN(T x)
//!                             -> decltype((*(const Closure *const)0).operator()<T>(static_cast<T &&>(x)));
//! ```

use glassc_frontend::program::{
    ClassId, Dependent, FunctionId, FunctionProperties, Qualifiers, Signature, Type, TypeKind,
};

use super::{Mangler, PieceKind, Substitutable};

/// The lambda's class, and the qualifiers of its `operator()`.
type Closure = (ClassId, Qualifiers);

impl Mangler<'_> {
    pub(super) fn closure_of_deducing_invoker(&self, id: FunctionId, declared: &Signature) -> Option<Closure> {
        let (program, function) = (self.program, &self.program[id]);
        let is_invoker =
            function.instance.is_some() && function.is(FunctionProperties::STATIC) && program.is_in_closure(id);
        let class = function.class().filter(|_| is_invoker)?;
        let inner = |&ty: &Type| program.types.pointee(ty).or(program.types.referent(ty));
        let core = std::iter::successors(Some(declared.result), inner).last()?.unqualified();
        [Type::AUTO, Type::DECLTYPE_AUTO].contains(&core).then_some((class, declared.qualifiers))
    }

    pub(super) fn invoker_result(&mut self, (class, qualifiers): Closure, declared: &Signature, arguments: usize) {
        let object = self.program[class].ty.with(qualifiers);
        self.mark("DTcldtdeLKP", "decltype of a call on a null pointer to");
        self.ty(object);
        self.substitutions.extend(["P", "KP"].map(|prefix| Substitutable::Derived(prefix, object)));
        self.mark("0EonclI", "of operator(), with the template arguments");
        (0..arguments as u32).for_each(|index| self.invented_parameter(index, declared));
        self.end();
        for (&parameter, index) in declared.parameters.iter().zip(0..) {
            let ty = match self.program.types.kind(parameter) {
                TypeKind::Dependent(Dependent::Expansion(pattern)) => {
                    self.mark("sp", "expansion of");
                    pattern
                }
                _ => parameter,
            };
            self.mark("sc", "static_cast");
            match self.program.types.is_reference(ty) {
                true => self.ty(ty),
                false => self
                    .substitute_or(Substitutable::Derived("O", ty), |it| it.prefixed("O", "rvalue reference to", ty)),
            }
            self.begin(PieceKind::Name, |_| format!("parameter {}", index + 1));
            self.push("fp");
            self.index(index);
        }
        self.end();
        self.end();
        self.substitutions.push(Substitutable::Derived("DT", object));
    }

    /// Each `auto` is the core of one parameter's type.
    fn invented_parameter(&mut self, index: u32, declared: &Signature) {
        let types = &self.program.types;
        let inner = |&ty: &Type| match types.kind(ty) {
            TypeKind::Dependent(Dependent::Expansion(pattern)) => Some(pattern),
            _ => types.pointee(ty).or(types.referent(ty)).or(types.element(ty)),
        };
        let is_it = |ty: Type| types.kind(ty) == TypeKind::Dependent(Dependent::Parameter(index));
        let mut parts = declared.parameters.iter().flat_map(|&ty| std::iter::successors(Some(ty), inner));
        let Some(ty) = parts.find(|&ty| is_it(ty)).map(Type::unqualified) else {
            return self.template_parameter(index);
        };
        if self.packs & self.parameter_bit(ty) == 0 {
            return self.ty(ty);
        }
        self.mark("J", "pack");
        match declared
            .parameters
            .iter()
            .find(|&&whole| types.kind(whole) == TypeKind::Dependent(Dependent::Expansion(ty)))
        {
            Some(&expansion) => self.ty(expansion),
            None => self.substitute_or(Substitutable::Derived("Dp", ty), |it| it.prefixed("Dp", "pack of", ty)),
        }
        self.end();
    }

    fn prefixed(&mut self, prefix: &str, meaning: &str, ty: Type) {
        self.code(PieceKind::Type, prefix, meaning);
        self.ty(ty);
    }
}
