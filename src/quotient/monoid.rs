//! A finite commutative monoid, with the classes that are lost.

use super::bits::{self, Bits};
use super::work::{Result, Work};

/// The identity is 0.
pub type Class = u32;

#[derive(Clone)]
pub struct Monoid {
    order: usize,
    products: Vec<u16>,
    /// For each class, its *contexts*: the classes whose product with it is lost.
    contexts: Vec<Bits>,
}

impl Monoid {
    /// The empty sum alone, which is won.
    pub fn trivial() -> Self {
        Self::new(vec![0], &[false])
    }

    /// From what each generator does to each class. Each class but the identity must be the image
    /// of an earlier one.
    pub(super) fn from_actions(
        actions: &[Vec<u16>],
        lost: &[bool],
        work: &mut Work,
    ) -> Result<Self> {
        let order = lost.len();
        // This one, the candidate before it and the verified one.
        work.afford(order, 3 * order * (size_of::<u16>() + 1))?;
        let mut origins = vec![None; order];
        for class in 0..order {
            for action in actions {
                origins[usize::from(action[class])].get_or_insert((class, action));
            }
        }
        let mut products = Vec::new();
        products.try_reserve_exact(order * order)?;
        products.extend((0..order).map(|class| class as u16));
        for &(earlier, action) in origins[1..].iter().flatten() {
            work.spend(2 * order)?;
            let start = products.len();
            products.extend_from_within(earlier * order..(earlier + 1) * order);
            for product in &mut products[start..] {
                *product = action[usize::from(*product)];
            }
        }
        Ok(Self::new(products, lost))
    }

    pub(super) fn new(products: Vec<u16>, lost: &[bool]) -> Self {
        let order = lost.len();
        let word = |some: &[u16]| {
            let mut flags = [0u8; 64];
            for (flag, &product) in flags.iter_mut().zip(some) {
                *flag = lost[usize::from(product)].into();
            }
            bits::pack(flags)
        };
        let contexts = products
            .chunks(order)
            .map(|row| row.chunks(64).map(word).collect())
            .collect();
        Self {
            order,
            products,
            contexts,
        }
    }

    /// Whether the table is that of a commutative monoid, which these classes generate. For
    /// associativity it is enough to try each generator as one factor.
    pub(super) fn obeys_the_laws(&self, generators: &[Class], work: &mut Work) -> Result<bool> {
        for a in 0..self.order as Class {
            work.spend(self.order * (generators.len() + 1))?;
            let commutes = (0..a).all(|b| self.product(a, b) == self.product(b, a));
            let associates = generators.iter().all(|&generator| {
                let with_generator = self.row(generator);
                let products = self
                    .row(a)
                    .iter()
                    .map(|&ab| with_generator[usize::from(ab)]);
                products.eq(self.row(self.product(generator, a)).iter().copied())
            });
            if self.product(0, a) != a || !commutes || !associates {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn order(&self) -> usize {
        self.order
    }

    /// The products of this class with each class.
    #[inline]
    pub fn row(&self, class: Class) -> &[u16] {
        &self.products[class as usize * self.order..][..self.order]
    }

    #[inline]
    pub fn product(&self, a: Class, b: Class) -> Class {
        self.products[a as usize * self.order + b as usize].into()
    }

    pub fn is_lost(&self, class: Class) -> bool {
        bits::has(&self.contexts[0], class)
    }

    pub(super) fn contexts(&self, class: Class) -> &[u64] {
        &self.contexts[class as usize]
    }
}
