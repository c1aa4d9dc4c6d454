//! Sections that are aligned more strictly than libwild can manage.
//!
//! Such a section gets libwild's greatest alignment, and room to spare. A first link shows where it lands. Its contents
//! then move up within that room to a multiple of their true alignment, which changes no size and so no other address.

use object::elf::{self, FileHeader64, ProgramHeader64, Rela64, SectionHeader64, Sym64};
use object::read::elf::{FileHeader, SectionHeader};
use object::{LittleEndian as LE, Object, ObjectSymbol, Pod};

const GREATEST_SUPPORTED: u64 = 1 << 16;
/// In the first link, one symbol of each such section is known by a size from here on.
const FIRST_TAG: u64 = 1 << 62;

/// Links a set of objects, of which some may be over-aligned. `link` is told whether its result is the final one.
pub(crate) fn link_twice<E>(
    objects: &[&[u8]],
    mut link: impl FnMut(Vec<Vec<u8>>, bool) -> Result<Vec<u8>, E>,
) -> Result<Vec<u8>, E> {
    let trial = link(Placer::new(None).place_all(objects), false)?;
    let mut placer = Placer::new(Some(&trial));
    let mut image = link(placer.place_all(objects), true)?;
    align_base(&mut image, placer.strictest);
    Ok(image)
}

struct Placer<'a> {
    trial: Option<&'a [u8]>,
    next_tag: u64,
    strictest: u64,
}

impl<'a> Placer<'a> {
    fn new(trial: Option<&'a [u8]>) -> Self {
        Self { trial, next_tag: FIRST_TAG, strictest: 0 }
    }

    /// An object that cannot be read is left for the linker to complain about.
    fn place_all(&mut self, objects: &[&[u8]]) -> Vec<Vec<u8>> {
        objects.iter().map(|object| self.place(object).unwrap_or_else(|| object.to_vec())).collect()
    }

    fn place(&mut self, original: &[u8]) -> Option<Vec<u8>> {
        let header = FileHeader64::<LE>::parse(original).ok().filter(|header| header.e_type(LE) == elf::ET_REL)?;
        let (sections, mut bytes) = (header.section_headers(LE, original).ok()?, original.to_vec());
        let symbol_table = sections.iter().find(|section| section.sh_type(LE) == elf::SHT_SYMTAB)?;
        for (index, section) in sections.iter().enumerate() {
            let (align, size) = (section.sh_addralign(LE), section.sh_size(LE));
            if align <= GREATEST_SUPPORTED || section.sh_flags(LE) & u64::from(elf::SHF_TLS) != 0 {
                continue;
            }
            self.strictest = self.strictest.max(align);
            let symbols = entries::<Sym64<LE>>(&mut bytes, symbol_table)?.iter_mut();
            let shift =
                self.move_symbols(symbols.filter(|it| usize::from(it.st_shndx.get(LE)) == index).collect(), align)?;
            for table in
                sections.iter().filter(|it| it.sh_type(LE) == elf::SHT_RELA && it.sh_info(LE) as usize == index)
            {
                for relocation in entries::<Rela64<LE>>(&mut bytes, table)? {
                    relocation.r_offset.set(LE, relocation.r_offset.get(LE) + shift);
                }
            }
            let mut roomy = *section;
            roomy.sh_addralign.set(LE, GREATEST_SUPPORTED);
            roomy.sh_size.set(LE, size + align);
            if section.sh_type(LE) != elf::SHT_NOBITS {
                let start = bytes.len();
                roomy.sh_offset.set(LE, start as u64);
                bytes.resize(start + shift as usize, 0);
                bytes.extend_from_slice(section.data(LE, original).ok()?);
                bytes.resize(start + (size + align) as usize, 0);
            }
            table::<SectionHeader64<LE>>(&mut bytes, header.e_shoff(LE), sections.len())?[index] = roomy;
        }
        Some(bytes)
    }

    /// Returns how far the contents of their section must move.
    fn move_symbols(&mut self, mut symbols: Vec<&mut Sym64<LE>>, align: u64) -> Option<u64> {
        let witness = symbols.iter_mut().find(|symbol| symbol.st_type() != elf::STT_SECTION)?;
        self.next_tag += 1;
        let Some(trial) = self.trial else {
            witness.st_size.set(LE, self.next_tag);
            return Some(0);
        };
        // It is absent if the linker has dropped the section.
        let landed =
            object::File::parse(trial).ok()?.symbols().find(|it| it.size() == self.next_tag).map(|it| it.address());
        let shift = landed.map_or(0, |address| witness.st_value.get(LE).wrapping_sub(address) % align);
        symbols.into_iter().for_each(|symbol| symbol.st_value.set(LE, symbol.st_value.get(LE) + shift));
        Some(shift)
    }
}

/// The kernel and the dynamic loader align a movable image as its strictest segment asks.
fn align_base(image: &mut [u8], align: u64) -> Option<()> {
    let header = *FileHeader64::<LE>::parse(&*image).ok().filter(|header| header.e_type(LE) == elf::ET_DYN)?;
    let segments = table::<ProgramHeader64<LE>>(image, header.e_phoff(LE), header.e_phnum(LE).into())?;
    let first = segments.iter_mut().find(|segment| segment.p_type.get(LE) == elf::PT_LOAD)?;
    first.p_align.set(LE, align.max(first.p_align.get(LE)));
    Some(())
}

fn entries<'a, T: Pod>(bytes: &'a mut [u8], section: &SectionHeader64<LE>) -> Option<&'a mut [T]> {
    table(bytes, section.sh_offset(LE), section.sh_size(LE) as usize / size_of::<T>())
}

fn table<T: Pod>(bytes: &mut [u8], offset: u64, count: usize) -> Option<&mut [T]> {
    object::slice_from_bytes_mut(bytes.get_mut(offset as usize..)?, count).ok().map(|(table, _)| table)
}
