"""Qt's own words, such as those in file dialogs, in the language in use."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QTranslator

from vptracker.text.translation import language


class StockText(QTranslator):
    def follow_language(self) -> None:
        QCoreApplication.removeTranslator(self)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if language() != "en" and self.load(f"qtbase_{language()}", folder):
            QCoreApplication.installTranslator(self)
