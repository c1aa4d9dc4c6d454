//! What every translation unit has without declaring it.

use crate::sema::prelude::*;

impl Sema<'_> {
    pub(in crate::sema) fn predeclare(&mut self) {
        let global = self.context.scope;
        self.predeclare_std();
        self.predeclare_allocation_functions(&[]);
        self.predeclare_templates();
        let va_list = self.va_list_type();
        for (name, ty) in
            [("__builtin_va_list", va_list), ("__int128_t", Type::INT128), ("__uint128_t", Type::UNSIGNED_INT128)]
        {
            let name = FunctionName::Identifier(self.intern(name));
            self.declare_in(global, name, Entity::Alias(ty), 0);
        }
    }

    /// g++ lets `using namespace std;` stand before any header.
    fn predeclare_std(&mut self) {
        let name = tree::Identifier { name: Name::STD, position: 0, span: Span::default() };
        let _ = self.namespace_definition(&[(name, false)], &[], TokenRange::default());
    }

    /// Declares the forms of `new` and `delete` that end in the given parameters [basic.stc.dynamic].
    fn predeclare_allocation_functions(&mut self, last: &[Type]) {
        let global = self.scopes.of_namespace(NamespaceId::GLOBAL);
        let allocate = Signature::new(Type::VOID_POINTER, &[&[Type::SIZE], last].concat());
        let free =
            |first: &[Type]| Signature { is_noexcept: true, ..Signature::new(Type::VOID, &[first, last].concat()) };
        let deallocations = [free(&[Type::VOID_POINTER]), free(&[Type::VOID_POINTER, Type::SIZE])];
        let allocations = [Operator::New, Operator::NewArray].map(|operator| (operator, &allocate));
        let frees = [Operator::Delete, Operator::DeleteArray]
            .into_iter()
            .flat_map(|operator| deallocations.iter().map(move |each| (operator, each)));
        for (operator, signature) in allocations.into_iter().chain(frees) {
            let name = FunctionName::Operator(operator);
            let is_same = |known| self.program.signature(known).parameters == signature.parameters;
            if !self.scopes[global].get(name).filter_map(|known| known.entity.function()).any(is_same) {
                let function = self.add_implicit_function(
                    name,
                    global,
                    signature.clone(),
                    FunctionProperties::empty(),
                    Span::default(),
                );
                self.declare_in(global, name, Entity::Function(function), 0);
            }
        }
    }

    /// Declares `std::align_val_t` and the allocation functions that take it, unless `<new>` has, and gives the type.
    pub(in crate::sema) fn predeclare_aligned_allocation(&mut self) -> Type {
        let (name, span) = (self.intern("align_val_t"), Span::default());
        let ty = Some(tree::TypeSpecifier::Builtin(Type::SIZE));
        let underlying = self.arena.alloc(tree::Specifiers {
            modifiers: Modifiers::empty(),
            qualifiers: Qualifiers::empty(),
            ty,
            attributes: &[],
            span,
        });
        let specifier = tree::EnumSpecifier {
            name: None,
            is_scoped: true,
            underlying: Some(underlying),
            enumerators: None,
            attributes: &[],
            span,
        };
        let std = self.scopes.of_namespace(NamespaceId::STD);
        let id = self.in_scope(std, |sema| {
            sema.find_or_declare_enum(&specifier, Some(tree::Identifier { name, position: 0, span }))
        });
        let ty = id.map_or(Type::SIZE, |id| self.program[id].ty);
        self.predeclare_allocation_functions(&[ty]);
        ty
    }

    /// An array of one `__va_list_tag`, as the System V ABI lays it down.
    fn va_list_type(&mut self) -> Type {
        let name = self.intern("__va_list_tag");
        let class = self.add_class(name, ClassKey::Struct, self.context.scope, Span::default());
        let fields = [
            ("gp_offset", Type::UNSIGNED),
            ("fp_offset", Type::UNSIGNED),
            ("overflow_arg_area", Type::VOID_POINTER),
            ("reg_save_area", Type::VOID_POINTER),
        ];
        for (name, ty) in fields {
            let name = self.intern(name);
            self.add_field(class, name, ty, Span::default());
        }
        self.complete_class(class);
        let va_list = self.program.types.array(self.program[class].ty, 1);
        self.declarations.va_list = Some(va_list);
        va_list
    }
}
