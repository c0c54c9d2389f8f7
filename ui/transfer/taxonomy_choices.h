#pragma once

#include "core/formats/taxonomy_reader.h"
#include "ui/transfer/encoding_box.h"
#include "ui/transfer/file_field.h"

namespace taxo::ui {

/// What a taxonomy file can't say itself: its sheet, language, encoding and file of names. Each is shown only
/// where the file leaves that choice.
class TaxonomyChoices : public QWidget {
    Q_OBJECT
public:
    TaxonomyChoices();

    TaxonomyOptions options() const;
    void showOffer(const TaxonomyOffer& offer, bool needsEncoding);
    /// For another file.
    void reset();

signals:
    void changed();

private:
    TaxonomyOptions chosen_;
    QComboBox* sheet_ = new QComboBox;
    QComboBox* language_ = new QComboBox;
    EncodingBox* encoding_ = new EncodingBox(tr("Encoding of the taxonomy"));
    FileField* names_ = new FileField(tr("File of names"), tr("Optional: a table of the ids and their names"),
                                      QFileDialog::AcceptOpen);
};

}  // namespace taxo::ui
