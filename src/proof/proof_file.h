// Proofs as files, in the forms of docs/proofs.md.
#pragma once

#include "base/stream.h"
#include "proof/proof.h"

// Reads any form, but none of its jobs, which lie beside the source. It has still to be checked. An
// illegal move goes into its report as a flaw. The caller frees the proof even on failure.
bool proof_read(const Source *source, Proof *proof, Error *error);

// These take a checked proof. Only the text form can name jobs.
bool proof_write_text(const Proof *proof, const Sink *sink, Error *error);
bool proof_write_compact(const Proof *proof, const Sink *sink, Error *error);
// As text if the name ends in ".txt", and otherwise in the compact form.
bool proof_save(const Proof *proof, const char *path, Error *error);
