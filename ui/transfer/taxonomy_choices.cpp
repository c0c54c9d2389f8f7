#include "ui/transfer/taxonomy_choices.h"

#include "ui/theme/widgets.h"
#include "ui/theme/wording.h"

namespace taxo::ui {
namespace {

/// The pair becomes the field's parent, and is shown and hidden as one.
QWidget* withCaption(const QString& caption, QWidget* field) {
    auto* pair = new QWidget;
    makeRow(pair, {makeLabel(caption, Type::Body, Tone::Muted), field});
    return pair;
}

}  // namespace

TaxonomyChoices::TaxonomyChoices() {
    sheet_->setAccessibleName(tr("Sheet of the taxonomy"));
    language_->setAccessibleName(tr("Language of the names"));
    for (QComboBox* box : {sheet_, language_}) box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    auto* row = makeRow(
        this, {encoding_, withCaption(tr("Sheet"), sheet_), withCaption(tr("Language"), language_)}, 0, 14);
    row->addWidget(withCaption(tr("Names"), names_), 1);
    row->addStretch();
    connect(sheet_, &QComboBox::currentTextChanged, this, [this](const QString& name) {
        chosen_.read.sheet = name.toStdString();
        emit changed();
    });
    connect(language_, &QComboBox::currentIndexChanged, this, [this] {
        chosen_.language = language_->currentData().toString().toStdString();
        emit changed();
    });
    connect(encoding_, &QComboBox::currentIndexChanged, this, &TaxonomyChoices::changed);
    connect(names_, &FileField::changed, this, &TaxonomyChoices::changed);
}

TaxonomyOptions TaxonomyChoices::options() const {
    TaxonomyOptions options = chosen_;
    options.read.encoding = encoding_->encoding();
    options.namesFile = names_->file();
    return options;
}

void TaxonomyChoices::reset() {
    const QSignalBlocker quiet(this);
    chosen_ = {};
    encoding_->setCurrentIndex(0);
    names_->setText({});
}

void TaxonomyChoices::showOffer(const TaxonomyOffer& offer, bool needsEncoding) {
    const QSignalBlocker quietSheet(sheet_);
    const QSignalBlocker quietLanguage(language_);
    sheet_->clear();
    for (const std::string& name : offer.sheets) sheet_->addItem(qs(name));
    sheet_->setCurrentText(qs(offer.sheet));
    language_->clear();
    language_->addItem(tr("English where there is any"), qs(TaxonomyOptions().language));
    for (const std::string& tag : offer.languages)
        if (tag != TaxonomyOptions().language) language_->addItem(qs(tag), qs(tag));
    language_->setCurrentIndex(std::max(0, language_->findData(qs(chosen_.language))));

    const bool takesNames = offer.takesNames || !names_->text().isEmpty();
    sheet_->parentWidget()->setVisible(offer.sheets.size() > 1);
    language_->parentWidget()->setVisible(offer.languages.size() > 1);
    names_->parentWidget()->setVisible(takesNames);
    setVisible(offer.sheets.size() > 1 || offer.languages.size() > 1 || takesNames || needsEncoding ||
               encoding_->currentIndex() > 0);
    encoding_->setNeeded(needsEncoding);
}

}  // namespace taxo::ui
