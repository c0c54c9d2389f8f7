#include "ui/shell/train_dialog.h"

#include "ui/session/training.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {
namespace {

const QStringList kTreeAware{"fast", "accurate", "paper"};
const QStringList kPaper{"paper"};

std::optional<int> unlessZero(int value) {
    return value > 0 ? std::optional(value) : std::nullopt;
}

}  // namespace

TrainDialog::TrainDialog(Session& session, QWidget* parent)
    : QDialog(parent),
      session_(session),
      settings_(lastSettings(session)),
      form_(new QFormLayout),
      estimate_(makeParagraph({}, Type::Body, Tone::Muted)),
      start_(makeButton(tr("Train"), Look::Primary)) {
    setWindowTitle(tr("Train a model"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* fields = new Section(tr("Settings"));
    fields->body()->addLayout(form_);
    fields->body()->addStretch();
    fields->setFixedWidth(340);
    addFields();

    QPushButton* cancel = makeButton(tr("Cancel"));
    start_->setDefault(true);
    estimate_->setAccessibleName(tr("Estimate"));
    estimate_->setMinimumHeight(36);
    QVBoxLayout* column = makeColumn(this, {}, 20, 14);
    column->addLayout(makeRow(nullptr, {makePresets(), fields}, 0, 28));
    column->addWidget(makeDivider());
    QHBoxLayout* footer = makeRow(nullptr, {estimate_, cancel, start_});
    footer->setStretch(0, 1);
    column->addLayout(footer);
    column->setSizeConstraint(QLayout::SetFixedSize);

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(start_, &QPushButton::clicked, this, &QDialog::accept);
    connect(this, &QDialog::accepted, this, [this] { train(session_, settings_); });
    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, &TrainDialog::estimate);
    settingsChanged();
}

QWidget* TrainDialog::makePresets() {
    const std::vector<std::array<QString, 3>> presets{
        {"fast", tr("Fast"), tr("Word and character n-grams. Retrains in seconds, offline.")},
        {"accurate", tr("Accurate"),
         tr("A pretrained sentence encoder and the n-grams, for the best labels. Downloads the encoder "
            "once.")},
        {"paper", tr("Paper"), tr("HiAGM as published, with TextRCNN. Slow, and large for many nodes.")},
        {"local", tr("Local classifiers"),
         tr("One for each node, blind to the tree. A baseline, which doesn't become the current run.")}};
    auto* section = new Section(tr("Model"));
    section->setFixedWidth(270);
    for (const auto& [preset, name, purpose] : presets) {
        auto* button = new QRadioButton(name);
        button->setFont(fontOf(Type::Strong));
        button->setChecked(qs(settings_.preset) == preset);
        button->setAccessibleDescription(purpose);
        connect(button, &QRadioButton::clicked, this, [this, chosen = preset.toStdString()] {
            // One preset's settings, such as its number of epochs, don't suit another.
            const TrainSettings last = lastSettings(session_);
            settings_ =
                last.preset == chosen ? last : TrainSettings{.preset = chosen, .seed = settings_.seed};
            addFields();
            settingsChanged();
        });
        QLabel* note = makeParagraph(purpose, Type::Small, Tone::Muted);
        note->setContentsMargins(21, 0, 0, 6);
        section->body()->addWidget(button);
        section->body()->addWidget(note);
    }
    section->body()->addStretch();
    return section;
}

void TrainDialog::addFields() {
    while (form_->rowCount() > 0) form_->removeRow(0);
    presetsOfRow_.clear();
    const Choice usual{tr("Automatic"), ""};
    addChoice(tr("Fusion"), settings_.fusion,
              {usual, {tr("TP: text propagation"), "tp"}, {tr("LA: label attention"), "la"}}, kTreeAware);
    addChoice(tr("Structure encoder"), settings_.structure,
              {usual, {tr("GCN"), "gcn"}, {tr("TreeLSTM"), "treelstm"}, {tr("None (flat)"), "none"}},
              kTreeAware);
    addNumber(
        tr("GCN layers"), settings_.layers.value_or(0), 0, 16,
        [this](int layers) { settings_.layers = unlessZero(layers); }, kTreeAware);
    addSwitch(tr("Start edges at the priors"), settings_.priors, kTreeAware);
    addNumber(tr("Epochs"), settings_.epochs.value_or(0), 0, 10'000,
              [this](int epochs) { settings_.epochs = unlessZero(epochs); });
    addNumber(tr("Seed"), static_cast<int>(settings_.seed), 1, INT_MAX,
              [this](int seed) { settings_.seed = seed; });
    addChoice(tr("Device"), settings_.device, {usual, {tr("CPU"), "cpu"}, {tr("GPU (CUDA)"), "cuda"}},
              {"accurate", "paper"});
    addText(tr("Encoder"), settings_.encoder, tr("A hub name or a folder"), {"accurate"});
    addSwitch(tr("Fine-tune the encoder"), settings_.fineTune, {"accurate"});
    addSwitch(tr("Learn from the nodes' names"), settings_.names, {"fast", "accurate"});
    addPaperFields();
}

void TrainDialog::addPaperFields() {
    PaperSettings& paper = settings_.paper;
    const std::vector<std::pair<QString, int*>> sizes{
        {tr("Word width"), &paper.wordWidth},  {tr("GRU width"), &paper.hidden},
        {tr("Filters"), &paper.filters},       {tr("Node width"), &paper.nodeWidth},
        {tr("Most tokens"), &paper.maxTokens}, {tr("Batch size"), &paper.batchSize}};
    for (const auto& [name, size] : sizes)
        addNumber(name, *size, 1, 100'000, [target = size](int value) { *target = value; }, kPaper);
    addText(tr("Word vectors"), paper.wordVectors, tr("A GloVe or word2vec file"), kPaper);
}

void TrainDialog::addRow(const QString& name, QWidget* field, const QStringList& presets) {
    if (!name.isEmpty()) field->setAccessibleName(name);
    QLabel* label = makeLabel(name);
    label->setMinimumWidth(120);
    form_->addRow(label, field);
    presetsOfRow_.push_back(presets);
}

void TrainDialog::addChoice(const QString& name, std::string& value, const std::vector<Choice>& choices,
                            const QStringList& presets) {
    auto* box = new QComboBox;
    for (const Choice& choice : choices) box->addItem(choice.name, qs(choice.value));
    box->setCurrentIndex(std::max(0, box->findData(qs(value))));
    connect(box, &QComboBox::currentIndexChanged, this, [this, box, &value] {
        value = box->currentData().toString().toStdString();
        settingsChanged();
    });
    addRow(name, box, presets);
}

void TrainDialog::addNumber(const QString& name, int value, int least, int most,
                            const std::function<void(int)>& set, const QStringList& presets) {
    auto* box = new QSpinBox;
    box->setRange(least, most);
    if (least == 0) box->setSpecialValueText(tr("Automatic"));
    box->setValue(value);
    connect(box, &QSpinBox::valueChanged, this, [this, set](int chosen) {
        set(chosen);
        settingsChanged();
    });
    addRow(name, box, presets);
}

void TrainDialog::addText(const QString& name, std::string& value, const QString& hint,
                          const QStringList& presets) {
    auto* box = new QLineEdit(qs(value));
    box->setPlaceholderText(hint);
    connect(box, &QLineEdit::textChanged, this,
            [&value](const QString& text) { value = text.trimmed().toStdString(); });
    connect(box, &QLineEdit::editingFinished, this, &TrainDialog::settingsChanged);
    addRow(name, box, presets);
}

void TrainDialog::addSwitch(const QString& name, bool& value, const QStringList& presets) {
    auto* box = new QCheckBox(name);
    box->setChecked(value);
    connect(box, &QCheckBox::toggled, this, [this, &value](bool on) {
        value = on;
        settingsChanged();
    });
    addRow({}, box, presets);
}

void TrainDialog::settingsChanged() {
    for (int row = 0; row < form_->rowCount(); ++row)
        form_->setRowVisible(
            row, presetsOfRow_[row].isEmpty() || presetsOfRow_[row].contains(qs(settings_.preset)));
    start_->setEnabled(true);
    setTone(estimate_, Tone::Muted);
    estimate_->setText(tr("Estimating time and memory…"));
    session_.inference().forget(this);
    pause_.start(150);
}

void TrainDialog::estimate() {
    Json request = session_.request("estimate");
    request["settings"] = settings_;
    const auto refuse = [this](const QString& reason) {
        setTone(estimate_, Tone::Warning);
        estimate_->setText(reason);
        start_->setEnabled(false);
    };
    const auto show = [this, refuse](const Json& result) {
        if (const std::string refusal = result.value("refusal", ""); !refusal.empty())
            return refuse(qs(refusal));
        if (!result.contains("seconds")) return estimate_->clear();
        estimate_->setText(
            tr("About %1, and %2 of memory.")
                .arg(durationText(result.value("seconds", 0.0)), bytesText(result.value("bytes", 0.0))));
    };
    session_.inference().ask(this, std::move(request), show, refuse);
}

}  // namespace taxo::ui
