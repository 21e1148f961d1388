"""Read a PDF.

PDFium, pdfplumber and Tesseract each give a page's glyphs, and one layout step makes text of them.
"""
