//! `__PRETTY_FUNCTION__`: a function as it is written, then what each template parameter and typedef stands for.
//!
//! ```text
//! Box<T>::size_type Box<T>::count(const T&) const [with T = int; size_type = long unsigned int]
//! ```
//!
//! Types forget how they were written, so the declaration's syntax is read again.

mod expressions;
mod types;

use crate::sema::declare::function::Source;
use crate::sema::prelude::*;
use crate::spelling::Literal;
use crate::syntax::tree::{Derivation, TemplateParameter, TemplateParameterKind, TypeSpecifier};

#[derive(Clone, Copy)]
pub(in crate::sema) struct WrittenType<'a> {
    specifier: Option<TypeSpecifier<'a>>,
    qualifiers: Qualifiers,
    derivations: &'a [Derivation<'a>],
}

impl<'a> WrittenType<'a> {
    fn new(specifiers: &tree::Specifiers<'a>, derivations: &'a [Derivation<'a>]) -> Self {
        WrittenType { specifier: specifiers.ty, qualifiers: specifiers.qualifiers, derivations }
    }
}

/// A template around the function, or the function's own.
struct Level<'a> {
    parameters: &'a [TemplateParameter<'a>],
    arguments: Vec<TemplateArgument>,
    value_types: Vec<Option<Type>>,
}

struct Writer<'s, 'a> {
    sema: &'s mut Sema<'a>,
    /// Each piece of text that stands for a type becomes a template parameter of that name.
    names: Vec<Name>,
    /// The instantiated classes around the function, which are shown with their parameters.
    open_classes: Vec<ClassId>,
    /// In a lambda and in the scope of a local class, only these parameters are not replaced by their arguments.
    only_open: Option<Vec<Name>>,
    here: Option<Owner>,
    /// Whether the part in hand has mentioned a parameter that is shown as such.
    is_dependent: bool,
    /// Inside template arguments, typedefs are spelled out.
    is_argument: bool,
    /// The typedefs and dependent names that were met, each with its type.
    notes: Vec<(Note, Type)>,
}

#[derive(Clone)]
enum Note {
    Typedef(Owner, Name),
    Text(String),
}

impl<'a> Sema<'a> {
    /// `scope` is that of the function's parameters.
    pub(in crate::sema) fn keep_written_function(
        &mut self,
        scope: ScopeId,
        specifiers: &tree::Specifiers<'a>,
        declarator: &tree::Declarator<'a>,
    ) {
        let written = match declarator.name {
            tree::DeclaratorName::Path(&tree::Path {
                last: tree::Segment { id: tree::Id::Conversion(result), .. },
                ..
            }) => {
                let derivations = self.arena.alloc_slice_copy(&[result.derivations, declarator.derivations].concat());
                WrittenType::new(&result.specifiers, derivations)
            }
            _ => WrittenType::new(specifiers, declarator.derivations),
        };
        self.declarations.written_types.insert((scope, Name::EMPTY), written);
    }

    pub(in crate::sema) fn keep_written_typedef(
        &mut self,
        name: tree::Identifier,
        specifiers: &tree::Specifiers<'a>,
        derivations: &'a [Derivation<'a>],
    ) {
        if name.span.is_users() {
            let key = (self.target_scope(), name.name);
            self.declarations.written_types.insert(key, WrittenType::new(specifiers, derivations));
        }
    }

    pub(in crate::sema) fn pretty_function(&mut self, function: FunctionId) -> String {
        let write = |sema: &mut Self| {
            let (names, open_classes, notes) = Default::default();
            let (is_dependent, is_argument) = (false, false);
            Writer { sema, names, open_classes, only_open: None, here: None, is_dependent, is_argument, notes }
                .function(function)
        };
        self.apart(self.context.scope, self.context.point, |sema| {
            (sema.context.errors, sema.context.checks_access) = (Errors::Silent, false);
            sema.observe(write).0
        })
    }
}

impl<'a> Writer<'_, 'a> {
    fn function(&mut self, id: FunctionId) -> String {
        let mut levels = Vec::from_iter(self.own_level(id));
        let text = if self.is_lambda(id) {
            self.lambda(id)
        } else {
            let mut owner = self.sema.program[id].owner;
            while let Owner::Class(class) = owner {
                if self.sema.program[class].instantiation != Instantiation::None {
                    self.open_classes.push(class);
                    levels.extend(self.class_level(class).map(|(level, _)| level));
                }
                owner = self.sema.program[class].owner;
            }
            if let Owner::Function(outer) = owner {
                self.only_open = Some(self.own_names(id));
                self.open_classes.clear();
                levels.extend(self.own_level(outer));
            }
            self.declaration(id, levels.is_empty())
        };
        let mut bindings: Vec<_> = levels.iter().flat_map(|level| self.bindings(level)).collect();
        if bindings.is_empty() {
            return text;
        }
        for (note, ty) in std::mem::take(&mut self.notes) {
            let name = match note {
                Note::Typedef(owner, name) => self.typedef_text(owner, name),
                Note::Text(text) => text,
            };
            let binding = format!("{name} = {}", self.literal().argument(TemplateArgument::Type(ty)));
            bindings.extend((!bindings.contains(&binding)).then_some(binding));
        }
        format!("{text} [with {}]", bindings.join("; "))
    }

    fn is_lambda(&self, id: FunctionId) -> bool {
        self.sema.program.is_in_closure(id) && self.sema.program[id].name == FunctionName::Operator(Operator::Call)
    }

    /// `main()::<lambda(int)>`
    fn lambda(&mut self, id: FunctionId) -> String {
        let closure = self.sema.program[id].class().map(|class| self.sema.program[class].owner);
        let scope = closure.map_or(String::new(), |owner| self.qualifier(owner));
        self.only_open = Some(self.own_names(id));
        let signature = self.signature(id).0;
        let is_mutable = !signature.qualifiers.contains(Qualifiers::CONST);
        let parameters = self.literal().parameters(&Signature { qualifiers: Qualifiers::empty(), ..signature });
        format!("{scope}<lambda{parameters}>{}", if is_mutable { " mutable" } else { "" })
    }

    fn declaration(&mut self, id: FunctionId, is_plain: bool) -> String {
        let Function { name, owner, properties, .. } = self.sema.program[id];
        let scope = self.qualifier(owner);
        let (signature, result) = self.signature(id);
        let class = self.sema.program[id].class();
        let name = match name {
            FunctionName::Conversion(_) => FunctionName::Conversion(result),
            name => name,
        };
        let outside = Literal { here: None, ..self.literal() };
        let declarator = format!("{scope}{}{}", outside.name(name, class), self.literal().parameters(&signature));
        let kind = match class {
            Some(_) if properties.contains(FunctionProperties::STATIC) => "static ",
            Some(_) if properties.contains(FunctionProperties::VIRTUAL) && is_plain => "virtual ",
            _ => "",
        };
        let constexpr = if properties.contains(FunctionProperties::CONSTEXPR) { "constexpr " } else { "" };
        match name {
            FunctionName::Constructor | FunctionName::Destructor | FunctionName::Conversion(_) => {
                format!("{kind}{constexpr}{declarator}")
            }
            _ => format!("{kind}{constexpr}{}", outside.declaration(result, &declarator)),
        }
    }

    /// The parameters and the result as the definition writes them, or else as their types are. Leaves `here` at the
    /// function's scope, whose name g++ omits after the function's own.
    fn signature(&mut self, id: FunctionId) -> (Signature, Type) {
        let info = &self.sema.functions[id];
        let scope =
            if let Source::Tokens(_, prototype) = &info.source { prototype.scope } else { info.prototype.scope };
        // An explicit specialization is shown as its template declares it.
        let Function { instance, instantiation, .. } = self.sema.program[id];
        let specialized = instance.filter(|_| instantiation == Instantiation::None);
        let pattern = specialized.and_then(|instance| self.sema.pattern(instance.template).ok());
        let scope = pattern.map_or(scope, |pattern| pattern.head.prototype.scope);
        let actual = self.sema.program.signature(id).clone();
        let written = self.sema.declarations.written_types.get(&(scope, Name::EMPTY)).copied();
        let outer = std::mem::replace(&mut self.sema.context.scope, scope);
        let shown = written.and_then(|written| self.written_function(id, written).ok());
        self.here = Some(self.sema.program[id].owner);
        self.sema.context.scope = outer;
        shown.map_or((actual.clone(), actual.result), |shown| (Signature { parameters: shown.0, ..actual }, shown.1))
    }

    fn written_function(&mut self, id: FunctionId, written: WrittenType<'a>) -> Result<(std::sync::Arc<[Type]>, Type)> {
        let [derivations @ .., Derivation::Function(suffix)] = written.derivations else { return Err(Failed) };
        self.here = None;
        let result = match (suffix.trailing_return, written.specifier) {
            _ if self.is_lambda(id) => Type::VOID,
            (Some(trailing), _) => self.prefix_type(WrittenType::new(&trailing.specifiers, trailing.derivations))?,
            (None, Some(_)) => self.prefix_type(WrittenType { derivations, ..written })?,
            (None, None) => self.sema.program.signature(id).result,
        };
        self.here = Some(self.sema.program[id].owner);
        Ok((self.parameters(suffix)?.into(), result))
    }

    /// `Pair<A, B>::`, or `f(size_t)::` for what is local.
    fn qualifier(&mut self, owner: Owner) -> String {
        match owner {
            _ if self.here == Some(owner) => String::new(),
            Owner::Class(class) if self.is_open(class) => self.open_class(class) + "::",
            Owner::Function(function) => {
                let outer = (self.only_open.replace(Vec::new()), self.here, self.notes.len());
                let text = if self.is_lambda(function) {
                    self.lambda(function)
                } else {
                    let (name, signature) = (self.literal().function_name(function), self.signature(function).0);
                    name + &self.literal().parameters(&signature)
                };
                self.notes.truncate(outer.2);
                (self.only_open, self.here) = (outer.0, outer.1);
                text + "::"
            }
            Owner::Class(_) | Owner::Namespace(_) => self.literal().qualifier(owner),
        }
    }

    /// Whether a class is an instance around the function, or a plain member of one.
    fn is_open(&self, class: ClassId) -> bool {
        let Class { owner, instance, .. } = self.sema.program[class];
        self.open_classes.contains(&class)
            || matches!((owner, instance), (Owner::Class(outer), None) if self.is_open(outer))
    }

    fn open_class(&mut self, class: ClassId) -> String {
        let Class { owner, name, .. } = self.sema.program[class];
        let text = self.qualifier(owner) + self.sema.program.names.text(name);
        let Some((level, partial)) = self.class_level(class) else { return text };
        let outer = std::mem::replace(&mut self.sema.context.scope, self.sema.classes[class].scope);
        let arguments = match partial {
            Some(written) => {
                // A class is not yet open in its own arguments.
                let others = self.open_classes.iter().copied().filter(|&open| open != class).collect();
                let all = std::mem::replace(&mut self.open_classes, others);
                let arguments = self.arguments(written).unwrap_or_default();
                self.open_classes = all;
                arguments
            }
            None => level.parameters.iter().map(|parameter| self.parameter_as_argument(parameter)).collect(),
        };
        self.sema.context.scope = outer;
        text + &self.literal().arguments(&arguments)
    }

    fn parameter_as_argument(&mut self, parameter: &TemplateParameter<'a>) -> TemplateArgument {
        let name = parameter.name.map_or_else(|| self.sema.intern("<anonymous>"), |name| name.name);
        TemplateArgument::Type(self.named(name))
    }

    fn own_names(&mut self, id: FunctionId) -> Vec<Name> {
        let parameters = self.own_level(id).map_or(&[][..], |level| level.parameters);
        parameters.iter().filter_map(|parameter| Some(parameter.name?.name)).collect()
    }

    fn own_level(&mut self, id: FunctionId) -> Option<Level<'a>> {
        let Instance { template, arguments } = self.sema.program[id].instance?;
        Some(Level {
            parameters: self.sema.templates[template].declarations[0].parameters,
            arguments: self.sema.program.types[arguments].to_vec(),
            value_types: self.sema.program[template].value_types.clone(),
        })
    }

    /// Also the arguments that a partial specialization is written with.
    fn class_level(&mut self, class: ClassId) -> Option<(Level<'a>, Option<&'a [tree::TemplateArgument<'a>]>)> {
        let Class { instance, span, .. } = self.sema.program[class];
        let (syntax, arguments) = self.sema.select_specialization(instance?, span).ok()??;
        let level = Level { parameters: syntax.parameters, arguments, value_types: Vec::new() };
        Some((level, syntax.path().and_then(|path| path.last.arguments)))
    }

    /// `T = int`, `int N = 3` or `Rest = {int, char}`.
    fn bindings(&self, level: &Level<'a>) -> Vec<String> {
        let program = &self.sema.program;
        let names: Vec<_> = level.parameters.iter().map(|it| it.name.map_or(Name::EMPTY, |name| name.name)).collect();
        let literal = Literal { names: &names, ..self.literal() };
        let binding = |(index, (parameter, &argument)): (usize, (&TemplateParameter, &TemplateArgument))| {
            let first = match argument {
                TemplateArgument::Pack(pack) => program.types[pack].first().copied(),
                single => Some(single),
            };
            let declared = match parameter.kind {
                TemplateParameterKind::Value(tree::TypeId { specifiers, derivations: [], .. }) => match specifiers.ty {
                    Some(TypeSpecifier::Auto) => Some(Type::AUTO),
                    Some(TypeSpecifier::Builtin(ty)) => Some(ty),
                    _ => None,
                },
                _ => None,
            };
            let value_type = declared.or(level.value_types.get(index).copied().flatten()).or(first.and_then(type_of));
            let name = match (parameter.name, value_type) {
                (Some(name), _) => program.names.text(name.name).to_owned(),
                (None, Some(_)) => "<anonymous>".to_owned(),
                (None, None) => format!("<template-parameter-1-{}>", index + 1),
            };
            let dots = if parameter.is_pack { "..." } else { "" };
            let name = value_type.map_or(name.clone(), |ty| literal.declaration(ty, &format!("{dots}{name}")));
            let value = literal.argument(argument);
            if parameter.is_pack { format!("{name} = {{{value}}}") } else { format!("{name} = {value}") }
        };
        level.parameters.iter().zip(&level.arguments).enumerate().map(binding).collect()
    }

    fn literal(&self) -> Literal<'_> {
        Literal { program: &self.sema.program, names: &self.names, here: self.here }
    }

    /// A type that is shown as `name`.
    fn named(&mut self, name: Name) -> Type {
        self.names.push(name);
        self.sema.dependent(Dependent::Parameter(self.names.len() as u32 - 1))
    }

    fn shown_as(&mut self, text: &str) -> Type {
        let name = self.sema.intern(text);
        self.named(name)
    }
}

fn type_of(argument: TemplateArgument) -> Option<Type> {
    match argument {
        TemplateArgument::Integer { ty, .. } | TemplateArgument::Null(ty) | TemplateArgument::Address { ty, .. } => {
            Some(ty)
        }
        _ => None,
    }
}
