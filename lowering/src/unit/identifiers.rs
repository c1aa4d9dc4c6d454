//! The C identifier that a person would write for a C++ name.
//!
//! ```text
//! geo::Point::operator+=                    geo__Point__operator_add_assign
//! Box<int>::Box(const Box &)                Box_int__copy_ctor
//! print(int), print(double)                 print__int, print__double
//! std::ostream << int                       std__insert_int
//! std::map<std::string, int>::iterator      map_string_int__iterator
//! ```

use glassc_frontend::operator::Operator;
use glassc_frontend::program::{
    self as cpp, FunctionName, FunctionProperties, Owner, PublicName, SpecialMember, TemplateArgument as Argument,
    TypeKind,
};
use glassc_frontend::spelling::is_reserved;
use rustc_hash::FxHashMap;

use super::Unit;
use crate::mangle::Variant;

/// Longer lists, which only nested templates make, help no reader.
const LONGEST_ARGUMENTS: usize = 48;
/// Beyond this a class of the library, such as a pipeline of views, goes by its template's name alone.
const LONGEST_LIBRARY_ARGUMENTS: usize = 28;
/// How far into a parameter's type a template argument is looked for.
const DEEPEST_MENTION: u32 = 3;

impl Unit<'_> {
    /// The lambdas of one scope are told apart by their order in the source.
    pub(super) fn number_closures(&mut self) {
        let mut closures: Vec<_> =
            self.program.classes.iter().filter(|(_, class)| class.closure.is_some() && class.is_complete()).collect();
        closures.sort_by_key(|(_, class)| class.span);
        let mut counts = FxHashMap::<Owner, u32>::default();
        for (id, class) in closures {
            let count = counts.entry(class.owner).or_default();
            *count += 1;
            self.closure_numbers.insert(id, *count);
        }
    }

    pub(super) fn function_name(&self, id: cpp::FunctionId, variant: Variant) -> String {
        let (program, function) = (self.program, &self.program[id]);
        let parameters = &program.signature(id).parameters;
        if let (Some(verb), Some(&operand)) = (self.stream_verb(id), parameters.last()) {
            let is_unnamed = |class| program.is_private(class) && !program.public_names.contains_key(&class);
            let is_manipulator = program.types.pointee(operand).is_some_and(|ty| program.types.is_function(ty))
                || program.types.class(program.types.without_reference(operand)).is_some_and(is_unnamed);
            let word = if is_manipulator { "manipulator".into() } else { self.type_name(operand) };
            return format!("std__{verb}_{word}");
        }
        let own = self.own_name(function, variant);
        if function.is(FunctionProperties::EXTERN_C) {
            return own;
        }
        if function.span.is_users() {
            return format!(
                "{}{own}{}",
                self.prefix(function.owner),
                self.arguments_suffix(function.instance, usize::MAX)
            );
        }
        // Whether an operator of the library is a member is up to its headers.
        let operand = parameters.iter().find_map(|&ty| program.types.class(program.types.without_reference(ty)));
        let owner = match (function.name, function.owner, operand) {
            (FunctionName::Operator(operator), Owner::Namespace(_), Some(class)) if !operator.is_allocation() => {
                Owner::Class(class)
            }
            _ => function.owner,
        };
        format!("{}{}{}", self.prefix(owner), plain(&own), self.written_suffix(id))
    }

    fn own_name(&self, function: &cpp::Function, variant: Variant) -> String {
        let variant = match variant {
            Variant::Complete => "",
            Variant::Base => "base_",
            Variant::Deleting => "deleting_",
        };
        let special = match function.special {
            Some(SpecialMember::CopyConstructor | SpecialMember::CopyAssignment) => "copy_",
            Some(SpecialMember::MoveConstructor | SpecialMember::MoveAssignment) => "move_",
            Some(SpecialMember::DefaultConstructor | SpecialMember::Destructor) | None => "",
        };
        match function.name {
            FunctionName::Identifier(name) => self.program.names.text(name).to_owned(),
            FunctionName::Operator(Operator::Assign) => format!("{special}assign"),
            FunctionName::Operator(operator) => format!("operator_{}", operator_word(operator)),
            FunctionName::Conversion(ty) => format!("to_{}", self.type_name(ty)),
            FunctionName::Constructor => format!("{variant}{special}ctor"),
            FunctionName::Destructor => format!("{variant}dtor"),
            FunctionName::Literal(suffix) => {
                format!("literal_{}", self.program.names.text(suffix).trim_start_matches('_'))
            }
        }
    }

    /// The template arguments that a call of a library function spells out: `_Lamp` for `make_unique<Lamp>(40)`.
    fn written_suffix(&self, id: cpp::FunctionId) -> String {
        let (program, mut suffix) = (self.program, String::new());
        let instance = program[id].instance.filter(|_| matches!(program[id].name, FunctionName::Identifier(_)));
        let is_written = |argument: &&Argument| match **argument {
            Argument::Type(ty) => {
                let is_deduced = |&parameter: &cpp::Type| self.mentions(parameter, ty, DEEPEST_MENTION);
                !ty.is_void() && !program.signature(id).parameters.iter().any(is_deduced)
            }
            Argument::Integer { ty, .. } => ty == cpp::Type::SIZE,
            _ => false,
        };
        let arguments = instance.map_or(&[][..], |instance| program.written_arguments(instance));
        self.append_arguments(&arguments[..arguments.iter().take_while(is_written).count()], false, &mut suffix);
        suffix
    }

    fn mentions(&self, whole: cpp::Type, part: cpp::Type, depth: u32) -> bool {
        let types = &self.program.types;
        let instance = types.class(whole).and_then(|class| self.program[class].instance);
        let arguments = instance.iter().flat_map(|instance| types[instance.arguments].iter());
        let arguments = arguments.filter_map(|&it| if let Argument::Type(ty) = it { Some(ty) } else { None });
        let mut inner = types.parts(whole).into_iter().chain(arguments);
        whole.unqualified() == part.unqualified() || (depth > 0 && inner.any(|ty| self.mentions(ty, part, depth - 1)))
    }

    /// What the standard calls the library's `<<` and `>>` on streams.
    pub fn stream_verb(&self, id: cpp::FunctionId) -> Option<&'static str> {
        let (program, function) = (self.program, &self.program[id]);
        let (verb, stream) = match function.name {
            FunctionName::Operator(Operator::ShiftLeft) => ("insert", "basic_ostream"),
            FunctionName::Operator(Operator::ShiftRight) => ("extract", "basic_istream"),
            _ => return None,
        };
        let result = program.types.class(program.types.referent(program.signature(id).result)?)?;
        (function.span.is_system() && program.standard_name(&program[result]) == Some(stream)).then_some(verb)
    }

    /// Nobody tells one `std::get`, `std::sort` or inserter of manipulators from another by name.
    pub(super) fn shares_its_name(&self, id: cpp::FunctionId) -> bool {
        let function = &self.program[id];
        let is_free = matches!((function.owner, function.name), (Owner::Namespace(_), FunctionName::Identifier(_)));
        self.options.is_for_view
            && function.span.is_system()
            && ((is_free && function.instance.is_some()) || self.stream_verb(id).is_some())
    }

    pub(super) fn overload_suffix(&self, function: cpp::FunctionId) -> String {
        let (program, signature) = (self.program, self.program.signature(function));
        let is_written = |&&ty: &&cpp::Type| !program.is_policy(Argument::Type(program.types.without_reference(ty)));
        let mut words: Vec<_> = signature.parameters.iter().filter(is_written).map(|&ty| self.type_name(ty)).collect();
        if signature.qualifiers.contains(cpp::Qualifiers::CONST) {
            words.push("const".to_owned());
        }
        if words.is_empty() { String::new() } else { format!("__{}", words.join("_")) }
    }

    pub(super) fn variable_name(&self, id: cpp::VariableId) -> String {
        let variable = &self.program[id];
        if let Some(owner) = variable.extended_by {
            return format!("{}__temporary", self.variable_name(owner));
        }
        let name = Some(self.program.names.text(variable.name)).filter(|name| !name.is_empty()).unwrap_or("unnamed");
        format!("{}{name}{}", self.prefix(variable.owner), self.arguments_suffix(variable.instance, usize::MAX))
    }

    pub(super) fn class_name(&self, id: cpp::ClassId) -> String {
        let (program, class) = (self.program, &self.program[id]);
        let name = match (program.public_names.get(&id), self.closure_numbers.get(&id)) {
            (Some(&PublicName::Member(owner, name)), _) => {
                return format!("{}__{}", self.class_name(owner), program.names.text(name));
            }
            (Some(&PublicName::BaseOf(heir)), _) => return format!("{}__base", self.class_name(heir)),
            (Some(&PublicName::Alias(name)), _) => return program.names.text(name).to_owned(),
            (None, Some(number @ 2..)) => &format!("lambda_{number}"),
            _ if class.closure.is_some() => "lambda",
            _ => Some(program.names.text(class.name)).filter(|name| !name.is_empty()).unwrap_or("unnamed"),
        };
        let named = program.named_arguments.get(&id).copied().unwrap_or(usize::MAX);
        let suffix = self.arguments_suffix(class.instance, named);
        if !class.span.is_system() {
            return format!("{}{name}{suffix}", self.prefix(class.owner));
        }
        let scope = if let Owner::Namespace(_) = class.owner { String::new() } else { self.prefix(class.owner) };
        match name.strip_prefix("basic_") {
            Some(alias) if suffix == "_char" => alias.to_owned(),
            _ if suffix.len() > LONGEST_LIBRARY_ARGUMENTS => format!("{scope}{}", plain(name)),
            _ => format!("{scope}{}{suffix}", plain(name)),
        }
    }

    fn prefix(&self, owner: Owner) -> String {
        let name = match owner {
            Owner::Class(class) => match self.program.public_names.get(&class) {
                Some(&PublicName::BaseOf(heir)) => self.class_name(heir),
                _ => self.class_name(class),
            },
            Owner::Function(function) => self.function_name(function, Variant::Complete),
            Owner::Namespace(namespace) => {
                let namespace = &self.program[namespace];
                let outer = namespace.parent.map_or(String::new(), |parent| self.prefix(Owner::Namespace(parent)));
                match self.program.names.text(namespace.name) {
                    name if name.is_empty() || namespace.is_inline || name.starts_with("__") => return outer,
                    name => outer + name,
                }
            }
        };
        name + "__"
    }

    /// Only the first `named` arguments were written, and the rest are defaults.
    fn arguments_suffix(&self, instance: Option<cpp::Instance>, named: usize) -> String {
        let mut suffix = String::new();
        if let Some(instance) = instance {
            let is_exact = !self.program[instance.template].span.is_system();
            let written = self.program.written_arguments(instance);
            self.append_arguments(&written[..written.len().min(named.max(1))], is_exact, &mut suffix);
        }
        suffix.truncate(suffix.floor_char_boundary(LONGEST_ARGUMENTS));
        suffix
    }

    /// `is_exact` keeps `f<int>`, `f<int &>` and `f<const int &>` apart.
    fn append_arguments(&self, arguments: &[Argument], is_exact: bool, suffix: &mut String) {
        let types = &self.program.types;
        for &argument in arguments {
            match argument {
                _ if suffix.len() > LONGEST_ARGUMENTS => break,
                Argument::Type(ty) => {
                    let is_const = types.pointee(ty).is_some_and(|it| it.is_const() && types.class(it).is_some())
                        || (is_exact && types.without_reference(ty).is_const());
                    let before = if is_const { "const_" } else { "" };
                    let is_reference = is_exact && matches!(types.kind(ty), TypeKind::LvalueReference(_));
                    *suffix += &format!("_{before}{}{}", self.type_name(ty), if is_reference { "_ref" } else { "" });
                }
                Argument::Integer { value, .. } => *suffix += &format!("_{value}").replace('-', "minus_"),
                Argument::Pack(pack) => self.append_arguments(&types[pack], is_exact, suffix),
                _ => {}
            }
        }
    }

    pub(super) fn type_name(&self, ty: cpp::Type) -> String {
        let types = &self.program.types;
        match types.kind(ty) {
            TypeKind::Class(class) => self.class_name(class),
            TypeKind::Pointer(pointee) if types.is_function(pointee) => "function_ptr".to_owned(),
            TypeKind::Pointer(pointee) => self.type_name(pointee) + "_ptr",
            TypeKind::LvalueReference(referent) => self.type_name(referent),
            TypeKind::RvalueReference(referent) => self.type_name(referent) + "_rvalue",
            TypeKind::Function(_) => types.parts(ty).iter().map(|&it| self.type_name(it)).collect::<Vec<_>>().join("_"),
            _ => {
                let text = self.program.type_text(ty.unqualified());
                text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
            }
        }
    }
}

/// A name of the library's without what marks it as reserved: `size` for `_M_size_`.
pub(crate) fn plain(name: &str) -> &str {
    let stem = name.strip_prefix("_M_").unwrap_or(name).trim_matches('_');
    if is_reserved(name) && stem.starts_with(char::is_alphabetic) { stem } else { name }
}

fn operator_word(operator: Operator) -> String {
    let mut word = String::new();
    for letter in format!("{operator:?}").chars() {
        if letter.is_uppercase() && !word.is_empty() {
            word.push('_');
        }
        word.push(letter.to_ascii_lowercase());
    }
    word
}
