"""Qt's own words, such as those in file dialogs, in the language in use."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QTranslator

from vptracker.text.translation import language


class StockText(QTranslator):
    def follow_language(self) -> None:
        QCoreApplication.removeTranslator(self)
        if language() == "en":
            return
        if self.load(f"qtbase_{language()}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
            QCoreApplication.installTranslator(self)
