//! Reads tensors from a safetensors file, and single rows of them.
//!
//! Four fifths of a multilingual model is its table of word vectors, and a text needs a few dozen rows of that.

use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use candle_core::{DType, Device, Tensor};
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::Value;

use super::Fault;

const MAX_HEADER_BYTES: u64 = 16 << 20;
const DAMAGED: &str = "its weights are cut short or damaged";

#[derive(Deserialize)]
struct Place {
    dtype: String,
    shape: Vec<usize>,
    data_offsets: (u64, u64),
}

impl Place {
    fn dtype(&self) -> Option<DType> {
        self.dtype.to_lowercase().parse().ok().filter(DType::is_float)
    }

    fn is_within(&self, data_bytes: u64) -> bool {
        let (start, end) = self.data_offsets;
        let size = self.dtype().map(|dtype| dtype.size_in_bytes());
        let bytes = size.and_then(|size| self.shape.iter().try_fold(size, |bytes, side| bytes.checked_mul(*side)));
        end <= data_bytes && end.checked_sub(start).zip(bytes).is_some_and(|(held, needed)| held == needed as u64)
    }
}

pub(super) struct Weights {
    file: Mutex<File>,
    data_start: u64,
    places: HashMap<String, Place>,
}

impl Weights {
    pub(super) fn open(path: &Path) -> Result<Self, Fault> {
        if !path.is_file() {
            return Err(DAMAGED.into());
        }
        let (mut file, mut header_bytes) = (File::open(path)?, [0; 8]);
        file.read_exact(&mut header_bytes).map_err(|_| DAMAGED)?;
        let header_bytes = u64::from_le_bytes(header_bytes).min(MAX_HEADER_BYTES);
        let mut header = Vec::new();
        (&file).take(header_bytes).read_to_end(&mut header)?;
        let header: HashMap<String, Value> = serde_json::from_slice(&header).map_err(|_| DAMAGED)?;

        // A model that was saved with a head has the encoder's names under a prefix.
        let plain = |name: &str| name.trim_start_matches("bert.").trim_start_matches("roberta.").to_owned();
        let places =
            header.into_iter().filter_map(|(name, place)| Some((plain(&name), Place::deserialize(place).ok()?)));
        let places: HashMap<_, _> = places.filter(|(_, place)| place.dtype().is_some()).collect();
        let data_start = 8 + header_bytes;
        let data_bytes = file.metadata()?.len().saturating_sub(data_start);
        if !places.values().all(|place| place.is_within(data_bytes)) {
            return Err(DAMAGED.into());
        }
        Ok(Self { file: Mutex::new(file), data_start, places })
    }

    /// Reads the whole tensors whose names are wanted.
    pub(super) fn tensors(&self, is_wanted: impl Fn(&str) -> bool + Sync) -> Result<HashMap<String, Tensor>, Fault> {
        let read = |(name, place): (&String, &Place)| {
            let (start, end) = place.data_offsets;
            Ok((name.clone(), self.read(place, &[start], usize::try_from(end - start)?, &place.shape)?))
        };
        self.places.par_iter().filter(|(name, _)| is_wanted(name)).map(read).collect()
    }

    pub(super) fn rows(&self, name: &str, numbers: &[u32]) -> Result<Tensor, Fault> {
        let place = self.places.get(name).ok_or_else(|| format!("its weights have no `{name}`"))?;
        let (&[rows, columns], Some(dtype)) = (&place.shape[..], place.dtype()) else { return Err(DAMAGED.into()) };
        if numbers.iter().any(|number| *number as usize >= rows) {
            return Err("its tokenizer has words that its weights lack".into());
        }
        let row_bytes = columns * dtype.size_in_bytes();
        let starts: Vec<u64> =
            numbers.iter().map(|row| place.data_offsets.0 + u64::from(*row) * row_bytes as u64).collect();
        self.read(place, &starts, row_bytes, &[numbers.len(), columns])
    }

    fn read(&self, place: &Place, starts: &[u64], bytes_each: usize, shape: &[usize]) -> Result<Tensor, Fault> {
        let mut bytes = vec![0; starts.len() * bytes_each];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        for (piece, start) in bytes.chunks_mut(bytes_each.max(1)).zip(starts) {
            file.seek(SeekFrom::Start(self.data_start + start))?;
            file.read_exact(piece)?;
        }
        drop(file);
        Ok(Tensor::from_raw_buffer(&bytes, place.dtype().ok_or(DAMAGED)?, shape, &Device::Cpu)?.to_dtype(DType::F32)?)
    }
}
