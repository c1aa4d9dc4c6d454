//! How a constructor initialises each base and member [class.base.init].

use crate::sema::prelude::*;
use crate::sema::report::Subject;

/// The values in an initialiser list, each with its place there.
type Written = rustc_hash::FxHashMap<Subobject, (Expr, usize)>;

/// How much of a body is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sema) enum Purpose {
    /// To see whether it can be written, which default member initialisers have no say in.
    Trial,
    Definition,
}

/// What becomes of a subobject that the initialiser list does not name.
pub(in crate::sema) enum Fallback {
    Default,
    /// It is copied or moved from the same subobject of this one.
    Copy(Expr),
    /// As `Default`, but for the base that this constructor builds from these arguments.
    Forward(FunctionId, Vec<Expr>),
}

impl<'a> Sema<'a> {
    pub(in crate::sema) fn constructor_initializers(
        &mut self,
        class: ClassId,
        list: &[tree::MemberInitializer<'a>],
        span: Span,
    ) -> Result<Vec<SubobjectInitializer>> {
        let mut written = Written::default();
        for each in list {
            let analyze = |sema: &mut Self| sema.member_initializer(class, each);
            for (target, value) in
                if each.is_expansion { self.expand(each.span, analyze)? } else { vec![analyze(self)?] }
            {
                if written.insert(target, (value, written.len())).is_some() {
                    fail!(self, each.name.span, "'{}' is initialised twice", self.show(each.name.span));
                }
            }
        }
        if let Some((value, _)) = written.remove(&Subobject::Delegate) {
            if !written.is_empty() {
                fail!(self, list[0].span, "a constructor that delegates to another cannot initialise anything else");
            }
            if matches!(&value.kind, ExprKind::Construct(call) if Owner::Function(call.constructor) == self.owner()) {
                fail!(self, list[0].span, "this constructor delegates to itself");
            }
            self.use_class_destructor(class, None, span)?;
            return Ok(vec![SubobjectInitializer { target: Subobject::Delegate, value, position: Some(0) }]);
        }
        self.check_union_initializers(&written, span)?;
        let initializers = self.order_initializers(class, written, &Fallback::Default, Purpose::Definition, span)?;
        self.use_subobject_destructors(class, span)?;
        Ok(initializers)
    }

    fn check_union_initializers(&mut self, written: &Written, span: Span) -> Result<()> {
        let mut chosen = rustc_hash::FxHashMap::default();
        let chains =
            written.keys().filter_map(|target| if let Subobject::Field(chain) = target { Some(chain) } else { None });
        let mut variants = chains
            .flatten()
            .map(|&field| (self.program[field].class, field))
            .filter(|&(class, _)| self.program[class].is_union());
        if variants.any(|(union, field)| *chosen.entry(union).or_insert(field) != field) {
            fail!(self, span, "a constructor can initialise only one member of a union");
        }
        Ok(())
    }

    fn member_initializer(
        &mut self,
        class: ClassId,
        written: &tree::MemberInitializer<'a>,
    ) -> Result<(Subobject, Expr)> {
        let (target, span) = (self.initialized_subobject(class, written.name)?, written.span);
        let init = self.init_of(Some(written.initializer))?;
        let value = match &target {
            Subobject::Delegate => self.initialize_base(class, init, span)?,
            Subobject::Base(base) | Subobject::VirtualBase(base) => self.initialize_base(*base, init, span)?,
            Subobject::Field(chain) => self.initialize(self.program[chain[chain.len() - 1]].ty, init, span)?,
        };
        Ok((target, value.ok_or(Failed)?))
    }

    pub(in crate::sema) fn initialized_subobject(
        &mut self,
        class: ClassId,
        path: &tree::Path<'a>,
    ) -> Result<Subobject> {
        // The constructor's parameters do not hide the members here.
        if let Some(name) = path.as_identifier() {
            let member = self.lookup_member(class, FunctionName::Identifier(name), Filter::Any, path.span)?;
            match member.entity() {
                Some(Entity::Field(field)) if self.program[self.field_chain(field)[0]].class == class => {
                    return Ok(Subobject::Field(self.field_chain(field)));
                }
                Some(Entity::Field(field)) => {
                    let (name, base) = (self.show(name), self.show(self.program[field].class));
                    let message =
                        format!("'{name}' belongs to the base '{base}', whose own constructor must initialise it");
                    let error =
                        Diagnostic::error(path.span, message).note(self.program[field].span, "it is declared here");
                    return Err(
                        self.report(error.help(format!("pass the value on to that constructor: '{base}(...)'")))
                    );
                }
                Some(Entity::Variable(_)) => {
                    fail!(self, path.span, "'{}' is static, so no constructor initialises it", self.show(name))
                }
                _ => {}
            }
        }
        let ty = self.without_access_checks(|sema| sema.named_type(path, Filter::Scopes))?;
        self.refuse_placeholder(ty, path.span)?;
        match self.class_of(ty) {
            Some(named) if named == class => Ok(Subobject::Delegate),
            Some(named) if self.program[class].bases.iter().any(|base| base.class == named && !base.is_virtual) => {
                if self.has_virtual_base(class, named) {
                    fail!(
                        self,
                        path.span,
                        "'{}' is both a direct and a virtual base, so this is ambiguous",
                        self.show(named)
                    );
                }
                Ok(Subobject::Base(named))
            }
            Some(named) if self.has_virtual_base(class, named) => Ok(Subobject::VirtualBase(named)),
            _ => {
                fail!(self, path.span, "'{}' is not a direct or virtual base of '{}'", self.show(ty), self.show(class))
            }
        }
    }

    /// The bases that a constructor builds, in order, each with whether it is virtual.
    pub(super) fn constructed_bases(&self, class: ClassId) -> Vec<(ClassId, bool)> {
        let entity = &self.program[class];
        let virtual_bases = entity
            .layout
            .iter()
            .filter(|_| !entity.is(ClassProperties::ABSTRACT))
            .flat_map(|layout| &layout.virtual_bases);
        let direct = entity.bases.iter().filter(|base| !base.is_virtual).map(|base| (base.class, false));
        virtual_bases.map(|&(base, _)| (base, true)).chain(direct).collect()
    }

    /// Puts the written initialisers in the order of declaration, with the fallback for the rest.
    pub(super) fn order_initializers(
        &mut self,
        class: ClassId,
        written: Written,
        fallback: &Fallback,
        purpose: Purpose,
        span: Span,
    ) -> Result<Vec<SubobjectInitializer>> {
        let mut plan = Plan { written, ordered: Vec::new(), fallback, purpose, span };
        for (base, is_virtual) in self.constructed_bases(class) {
            let target = if is_virtual { Subobject::VirtualBase(base) } else { Subobject::Base(base) };
            if plan.take_written(&target) {
                continue;
            }
            let value = match fallback {
                Fallback::Copy(source) => {
                    let source = self.base_subobject(source.clone(), base, is_virtual);
                    self.initialize_base(base, Init::Direct(vec![Operand::Value(source)]), span)?
                }
                Fallback::Forward(inherited, arguments)
                    if let Some(constructor) = self.forwarded_to(*inherited, base) =>
                {
                    self.use_function(constructor, span)?;
                    let arguments = self.passed_on(constructor, arguments)?;
                    let call = Construct { constructor, arguments, order: Order::CalleeFirst, zeroes_first: false };
                    Some(Expr::prvalue(ExprKind::Construct(Box::new(call)), self.program[base].ty, span))
                }
                Fallback::Default | Fallback::Forward(..) => self.amending(
                    |sema| sema.initialize_base(base, Init::Default, span),
                    |sema, error| {
                        sema.blame_initializer_list(
                            error,
                            if is_virtual { "virtual base" } else { "base" },
                            &sema.show(base),
                            sema.program[base].span,
                        )
                    },
                )?,
            };
            plan.add(target, value);
        }
        self.plan_fields(class, &[], &mut plan)?;
        Ok(plan.ordered)
    }

    /// The constructor of `base` that an inherited one is, or stands for in turn. A virtual base may lie far down.
    fn forwarded_to(&mut self, inherited: FunctionId, base: ClassId) -> Option<FunctionId> {
        let nearest = self.program[inherited].class()?;
        let stands_for = self.classes[nearest].inheriting_constructors.iter().find(|&&(_, own)| own == inherited);
        let original = stands_for.map_or(inherited, |&(original, _)| original);
        let origin = self.program[original].class()?;
        let is_on_the_way = self.is_same_or_base_of(base, nearest) && self.is_same_or_base_of(origin, base);
        is_on_the_way.then(|| self.inheriting_constructor(base, original))
    }

    fn plan_fields(&mut self, class: ClassId, outer: &[FieldId], plan: &mut Plan<'_>) -> Result<()> {
        let is_union = self.program[class].is_union();
        let is_chosen = is_union && plan.is_written_within(outer);
        for field in self.program[class].fields.clone() {
            let chain = [outer, &[field]].concat();
            let target = Subobject::Field(chain.clone());
            if self.is_padding_field(field) || plan.take_written(&target) {
                continue;
            }

            match (plan.fallback, self.anonymous_class(field)) {
                (Fallback::Copy(_), _) if is_union => {}
                (Fallback::Copy(source), _) => plan.add(target, self.copied_field(source, field)?),
                _ if is_chosen && !plan.is_written_within(&chain) => {}
                _ if is_union && !is_chosen && !self.holds_default(field) => {}
                (_, Some(inner)) => self.plan_fields(inner, &chain, plan)?,
                _ if self.declarations.field_defaults.contains_key(&field) => {
                    let value = (plan.purpose == Purpose::Definition)
                        .then(|| self.default_member_initializer(field, plan.span));
                    plan.add(target, value.transpose()?);
                }
                _ => plan.add(target, self.default_initialized_field(field, plan)?),
            }
        }
        Ok(())
    }

    fn default_initialized_field(&mut self, field: FieldId, plan: &Plan<'_>) -> Result<Option<Expr>> {
        let Field { ty, span: declared_at, .. } = self.program[field];
        let span = if plan.purpose == Purpose::Trial { declared_at } else { plan.span };
        if self.program.types.is_reference(ty) || self.is_const_without_default(ty) {
            let kind = if ty.is_const() { "const" } else { "reference" };
            self.tolerate(|sema| {
                Diagnostic::error(span, format!("the {kind} member '{}' must be initialised", sema.show(field)))
                    .note(declared_at, "declared here")
                    .help("name it in the constructor's initialiser list")
            })?;
            return Ok(None);
        }
        let is_written_constexpr = |function: &Function| {
            function.is(FunctionProperties::CONSTEXPR)
                && !function.properties.intersects(FunctionProperties::DEFAULTED | FunctionProperties::IMPLICIT)
        };
        let is_constexpr = matches!(self.owner(), Owner::Function(id) if is_written_constexpr(&self.program[id]));
        if is_constexpr && self.program.types.is_scalar(ty) && !self.is_templated() && self.options.standard <= 2017 {
            fail!(self, span, "a 'constexpr' constructor must initialise '{}'", self.show(field));
        }
        if let TypeKind::Array { bound: Bound::Unknown, .. } = self.kind(ty) {
            Ok(None)
        } else {
            self.amending(
                |sema| sema.initialize(ty, Init::Default, span),
                |sema, error| sema.blame_initializer_list(error, "member", &sema.show(field), declared_at),
            )
        }
    }

    fn copied_field(&mut self, source: &Expr, field: FieldId) -> Result<Option<Expr>> {
        let Field { ty, span, .. } = self.program[field];
        let mut value = self.field_of(source.clone(), field, span);
        match self.kind(ty) {
            TypeKind::Array { bound: Bound::Unknown, .. } => return Ok(None),
            TypeKind::RvalueReference(_) if source.category == Category::Xvalue => value.category = Category::Xvalue,
            _ => {}
        }
        self.copy_of(ty, value).map(Some)
    }

    /// Direct-initialises an object from a glvalue like it; an array, element by element.
    pub(in crate::sema) fn copy_of(&mut self, ty: Type, source: Expr) -> Result<Expr> {
        let span = source.span;
        let Some(element) = self.program.types.element(ty) else {
            return self.initialize(ty, Init::Direct(vec![Operand::Value(source)]), span)?.ok_or(Failed);
        };
        let (index, position) = self.hidden_index(span);
        let source = self.element_of(source, position);
        let element = Box::new(self.copy_of(element, source)?);
        Ok(Expr::prvalue(ExprKind::ArrayLoop { index, element }, ty, span))
    }

    /// Analyses `= value` after a data member, anew for each use: a constructor, or the list of an aggregate.
    pub(in crate::sema) fn default_member_initializer(&mut self, field: FieldId, used_at: Span) -> Result<Expr> {
        let Field { name, class, ty, span, .. } = self.program[field];
        let (initializer, outermost) =
            (self.declarations.field_defaults[&field], self.program[self.field_chain(field)[0]].class);
        self.declarations.used_defaults.insert(span);
        let site = self.call_site(used_at);
        self.substituting(self.classes[class].scope, |sema| {
            sema.context.call_site = Some(site);
            sema.context.point = Some(sema.point(Subject::Class(class), Span::default())?);
            (sema.context.this, sema.context.initialized_name) = (Some(sema.program[outermost].ty), Some(name));
            let initializer = sema.undefer(initializer)?;
            let init = sema.init_of(Some(initializer))?;
            let value = sema.initialize(ty, init, span)?.ok_or(Failed)?;
            if sema.options.describe_classes && span.is_users() {
                sema.program.remarks.default_initializers.insert(field, Some(value.clone()));
            }
            Ok(value)
        })
    }
}

struct Plan<'f> {
    written: Written,
    ordered: Vec<SubobjectInitializer>,
    fallback: &'f Fallback,
    purpose: Purpose,
    span: Span,
}

impl Plan<'_> {
    fn take_written(&mut self, target: &Subobject) -> bool {
        let Some((target, (value, position))) = self.written.remove_entry(target) else { return false };
        self.ordered.push(SubobjectInitializer { target, value, position: Some(position) });
        true
    }

    fn is_written_within(&self, outer: &[FieldId]) -> bool {
        self.written.keys().any(|target| matches!(target, Subobject::Field(chain) if chain.starts_with(outer)))
    }

    fn add(&mut self, target: Subobject, value: Option<Expr>) {
        self.ordered.extend(value.map(|value| SubobjectInitializer { target, value, position: None }));
    }
}
